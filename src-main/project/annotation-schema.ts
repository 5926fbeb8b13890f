import { undoable } from './history-schema'

/**
 * The pool of sentences, what is suggested for them, and what people say. JSON columns: `tokens`; `original`, the
 * text and offsets; `mentions`, `unknown`, `dismissed`; and `tokenisation`, for a row with other tokens than the pool's.
 */
export const annotationSchema = `
CREATE TABLE sentences (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE,
  article TEXT,
  paragraph INTEGER,
  position INTEGER,
  source TEXT NOT NULL,
  split TEXT,
  tokens TEXT NOT NULL,
  original TEXT
);
CREATE INDEX sentences_by_place ON sentences (article, paragraph, position);
CREATE INDEX sentences_by_split ON sentences (split) WHERE split IS NOT NULL;

CREATE VIRTUAL TABLE sentence_words USING fts5(tokens, content = sentences, content_rowid = id, columnsize = 0);
CREATE TRIGGER index_sentence AFTER INSERT ON sentences BEGIN
  INSERT INTO sentence_words (rowid, tokens) VALUES (new.id, new.tokens);
END;
CREATE TRIGGER unindex_sentence AFTER DELETE ON sentences BEGIN
  INSERT INTO sentence_words (sentence_words, rowid, tokens) VALUES ('delete', old.id, old.tokens);
END;

CREATE TABLE suggestions (
  sentence_id INTEGER NOT NULL,
  source TEXT NOT NULL,
  mentions TEXT NOT NULL,
  tokenisation TEXT,
  PRIMARY KEY (sentence_id, source)
);

CREATE TABLE annotations (
  sentence_id INTEGER NOT NULL,
  layer TEXT NOT NULL,
  status TEXT NOT NULL,
  mentions TEXT NOT NULL,
  unknown TEXT,
  dismissed TEXT,
  tokenisation TEXT,
  saved_at INTEGER NOT NULL,
  PRIMARY KEY (sentence_id, layer)
);
CREATE INDEX annotations_by_layer ON annotations (layer, status, saved_at);

${undoable('sentences', ['id'], ['key', 'article', 'paragraph', 'position', 'source', 'split', 'tokens', 'original'])}
${undoable('suggestions', ['sentence_id', 'source'], ['mentions', 'tokenisation'])}
${undoable('annotations', ['sentence_id', 'layer'], ['status', 'mentions', 'unknown', 'dismissed', 'tokenisation', 'saved_at'])}
`
