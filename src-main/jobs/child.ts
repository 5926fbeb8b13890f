import { jobList } from './list'
import { serveJob } from './serve-job'

serveJob(jobList)
