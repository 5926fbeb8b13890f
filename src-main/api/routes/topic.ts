import { setting } from '@main/project/settings'
import { sources } from '@main/project/sources'
import { userAgent } from '@main/sources/topic/action-api'
import { namedTitles } from '@main/sources/topic/choose-articles'
import { serviceAddresses, topicFiles } from '@main/sources/topic/places'
import { topicApi } from '@shared/api/topic'
import { type Topic, TOPIC_DEFAULTS, type TopicSummary } from '@shared/topic'
import { route } from '../route'

const TOPIC_FOLDER = 'topic'
// The contact is not kept here, as a project is copied to other people.
const lastTopic = setting<Topic>('topic.asked', { pages: [], ...TOPIC_DEFAULTS })
const lastSummary = setting<TopicSummary | null>('topic.summary', null)

export const topicRoutes = [
  route(topicApi.status, (_, { project: { settings } }) => ({
    topic: settings.get(lastTopic),
    summary: settings.get(lastSummary),
  })),
  route(topicApi.fetch, ({ contact, ...topic }, { project, jobs }) => {
    jobs.assertIdle('fetch', 'build')
    // Checked here too, so that a slip is shown while the form is still open.
    userAgent(contact)
    namedTitles(topic, serviceAddresses().wiki)
    const { settings } = project
    settings.set(lastTopic, topic)
    const onDone = (summary: TopicSummary) => {
      const chosen = settings.get(sources)
      const files = topicFiles(TOPIC_FOLDER)
      const corpus = [...new Set([...chosen.corpus, files.corpus])]
      settings.set(sources, { ...chosen, corpus, kb: [...new Set([...chosen.kb, files.kb])] })
      settings.set(lastSummary, summary)
    }
    void jobs.start(
      'fetch',
      { ...topic, contact, out: project.path(TOPIC_FOLDER), overwrite: true },
      { title: 'Fetching a topic', whenDone: 'The topic is fetched, and ready to build.', onDone },
    )
  }),
]
