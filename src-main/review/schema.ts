import { undoable } from '@main/project/history-schema'

export const reviewSchema = `
CREATE TABLE review_decisions (key TEXT PRIMARY KEY, position INTEGER NOT NULL, decision TEXT NOT NULL);
-- Verdicts on randomly drawn spans. They estimate the precision of the build that they were drawn from, and no other.
CREATE TABLE review_samples (build TEXT, span INTEGER, is_right INTEGER NOT NULL, PRIMARY KEY (build, span));
${undoable('review_decisions', ['key'], ['position', 'decision'])}
${undoable('review_samples', ['build', 'span'], ['is_right'])}

-- The rest is an index of the build's files, made again after every build.
CREATE TABLE review_articles (id INTEGER PRIMARY KEY, title TEXT, kept INTEGER, rejected INTEGER, ranges TEXT);
CREATE TABLE review_spans (id INTEGER PRIMARY KEY, relink INTEGER, range TEXT, start INTEGER, draw REAL);
CREATE INDEX review_spans_by_relink ON review_spans (relink, draw);
CREATE INDEX review_spans_by_draw ON review_spans (draw);
CREATE TABLE review_groups (
  id INTEGER PRIMARY KEY, key TEXT, name TEXT, entity TEXT, spans INTEGER, articles INTEGER, doubts TEXT, priority REAL
);
CREATE INDEX review_groups_by_priority ON review_groups (priority DESC);
CREATE TABLE review_missing (
  rank INTEGER PRIMARY KEY, key TEXT, kind TEXT, name TEXT, blocks INTEGER, frees INTEGER, examples TEXT
);
CREATE TABLE review_suggestions (key TEXT PRIMARY KEY, run INTEGER NOT NULL, labels TEXT NOT NULL);
`
