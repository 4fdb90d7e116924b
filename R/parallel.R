#' Run independent jobs under the user's future plan
#'
#' Each job gets its own seed, drawn here from the user's stream, so results
#' do not depend on the plan. Jobs started from within a job run in place:
#' only the outermost level is parallel.
#'
#' @param jobs List or vector, one element per job.
#' @param run Function of one job and `...`. Pass a function of the package,
#'   not a closure, whose environment would travel to every worker.
#' @param ... Passed to `run`.
#' @param long Flag: does even one job deserve a progress bar?
#' @return List of results, one per job.
#' @noRd
map_jobs <- function(jobs, run, ..., long = FALSE) {
  seeds <- sample.int(.Machine$integer.max, length(jobs))
  jobs <- Map(list, job = jobs, seed = seeds)
  advance <- job_progress()
  if (is.null(advance) && length(jobs) > !long) {
    return(with_bar(dispatch_jobs(jobs, run, list(...))))
  }
  if (!is.null(advance)) {
    # These jobs are seldom all that the outer one has to do.
    rlang::local_options(judgr.advance = function(share) {
      advance(share / length(jobs) / 2)
    })
  }
  lapply(jobs, run_seeded, run, list(...))
}

# Within a job, a function to tell what share of it was just done; else `NULL`.
job_progress <- function() {
  getOption("judgr.advance")
}

# progressr leaves it to the user to say how progress is shown. So judgr only
# signals it to a user who has turned the global handler on, or has called
# with_progress() or without_progress(). Anyone else gets a bar, through any
# handlers that they chose.
with_bar <- function(code) {
  wrapped <- vapply(seq_len(sys.nframe()), function(frame) {
    identical(sys.function(frame), progressr::with_progress) ||
      identical(sys.function(frame), progressr::without_progress)
  }, logical(1))
  if (any(wrapped) || isTRUE(progressr::handlers(global = NA))) {
    code
  } else {
    progressr::with_progress(code)
  }
}

dispatch_jobs <- function(jobs, run, arguments) {
  step <- progressr::progressor(length(jobs))
  # Setting up a future costs more than a small fit, so one core does without.
  if (inherits(future::plan(), "sequential")) {
    return(lapply(jobs, run_outermost, run, arguments, step))
  }
  future.apply::future_lapply(
    jobs, run_outermost, run, arguments, step,
    future.seed = NULL, future.globals = FALSE, future.packages = "judgr"
  )
}

run_outermost <- function(job, run, arguments, step) {
  left <- 1
  rlang::local_options(judgr.advance = function(share) {
    share <- min(share, left / 2)
    left <<- left - share
    step(amount = share)
  })
  result <- run_seeded(job, run, arguments)
  step(amount = left)
  result
}

run_seeded <- function(job, run, arguments) {
  with_own_seed(
    job$seed, do.call(run, c(list(job$job), arguments), quote = TRUE)
  )
}

# Leaves the user's generator as it was, and does not depend on its kind.
with_own_seed <- function(seed, code) {
  withr::with_seed(
    seed, code,
    .rng_kind = "Mersenne-Twister", .rng_normal_kind = "Inversion",
    .rng_sample_kind = "Rejection"
  )
}

#' Show the progress of work whose number of steps is not known beforehand
#'
#' Each step moves the bar by a share of what is left of it.
#'
#' @param long Flag: may the work take more than a second or two?
#' @param work Function of the function that reports one step.
#' @noRd
with_ticks <- function(long, work) {
  if (!long || !is.null(job_progress())) {
    return(work(function() NULL))
  }
  with_bar({
    step <- progressr::progressor(100)
    left <- 100
    work(function() {
      step(amount = left / 6)
      left <<- left - left / 6
    })
  })
}
