# Reaches every C entry point on small data, for valgrind to watch. With the
# argument `torture`, R collects garbage at every allocation inside them, and
# the results must not change: Rscript .ci/entry-points.R [torture]
library(judgr)

work <- quote({
  ratings <- i3_simulate(6, 4, 6)
  ratings$rating[[7]] <- NA
  mixed <- i3_mixed(ratings, h = 1, allow_for = "drift")
  loose <- withr::with_options(
    list(judgr.loose = TRUE), i3_mixed(ratings, h = 1, allow_for = "drift")
  )
  slider <- transform(ratings, rating = pmin(rating, 7), late = trial > 12)
  curved <- i3_mixed(slider,
    h = 1, family = "monotone", susceptibility = "individual",
    max_iterations = 9,
    allow_for = c("scale", "noise", "shared_taste")
  )
  steps <- i3_mixed(
    transform(slider, rating = round(rating)), h = 0, conditions = ~late,
    allow_for = "spread"
  )
  orders <- mallows_simulate(6, 7, theta = 0.5)
  partial <- orders[orders$position <= 4, ]
  partial$position[partial$position == 2] <- 1
  sample <- function(...) mallows_fit(..., chains = 2, draws = 50, warmup = 20)
  fits <- list(
    sample(orders, prior = orders), sample(orders, ability = "shared"),
    sample(partial, unranked = "last"), sample(partial, unranked = "unknown")
  )
  long <- sample(mallows_simulate(13, 4), shared_error = 0)$tasks[[1]]
  resampling <- list(warmup = 2L, draws = 3L, thin = 4L, resample = 1L)
  list(
    i3_fit(ratings, h = 0:2)$impression, decontaminate(mixed, ratings),
    explain_rows(mixed), stimulus_norms(loose), stimulus_norms(curved),
    .Call(C_family_observe, curved$family, c(5, 7), c(0, 0), c(1, 1)),
    condition_tests(steps),
    lapply(fits, function(fit) {
      list(
        consensus(fit, "mode"), precedence(fit), abilities(fit),
        as_draws.mallows_fit(fit), tidy.mallows_fit(fit, "check")
      )
    }),
    person_log_lik(sample(partial, unranked = "last", camps = 2)),
    resample_task(fits[[2]]$tasks[[1]], fits[[2]]$settings),
    resample_task(fits[[3]]$tasks[[1]], fits[[3]]$settings),
    run_camps(1L, long, resampling, climb_summits(1, long, 2L, 3L)),
    aggregate_rankings(orders, "kemeny"),
    crowd_score(fits[[1]], orders[orders$participant == 1, -1]),
    aggregate_rankings(mallows_simulate(40, 5, theta = 0.01), "kemeny"),
    kendall_null(5), kendall_distance(1:5, 5:1),
    dmallows(rmallows(3, 1:5, 1), 1:5, 1)
  )
})

# A copy of the package's functions that reaches C through the .Call() below.
package <- asNamespace("judgr")
copy <- list2env(as.list(package), parent = parent.env(package))
for (name in utils::lsf.str(package)) {
  f <- package[[name]]
  copy[[name]] <- as.function(c(formals(f), body(f)), copy)
}

reached <- character()
run <- function(torture) {
  calls <- character()
  copy$.Call <- function(routine, ...) {
    reached <<- union(reached, routine$name)
    list(...)
    # A fit makes the same call hundreds of times.
    calls <<- c(calls, routine$name)
    gctorture(torture && sum(calls == routine$name) <= 20)
    on.exit(gctorture(FALSE))
    base::.Call(routine, ...)
  }
  set.seed(1)
  suppressMessages(suppressWarnings(eval(work, new.env(parent = copy))))
}

result <- run(FALSE)
if ("torture" %in% commandArgs()) stopifnot(identical(run(TRUE), result))
missed <- setdiff(names(getDLLRegisteredRoutines("judgr")$.Call), reached)
if (length(missed) > 0) stop("Never reached: ", toString(missed))

# A time limit leaves C by the same jump as an interrupt does.
large <- i3_simulate(500, 2, 4)
stopped <- tryCatch(
  {
    setTimeLimit(elapsed = 3, transient = TRUE)
    repeat i3_mixed(large)
  },
  error = conditionMessage
)
setTimeLimit()
stopifnot(grepl("time limit", stopped))
cat("reached all", length(reached), "entry points\n")
