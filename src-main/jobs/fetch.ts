export { fetchTopic as default } from '@main/sources/topic/fetch-topic'
