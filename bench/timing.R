# Shared by the benchmarks, which run from the package root on the installed
# package: Rscript bench/<name>.R

# CPU seconds for one evaluation of `expr`: the median of `times` batches, each
# long enough for the clock to resolve it.
cpu_seconds <- function(expr, times = 3) {
  expr <- substitute(expr)
  env <- parent.frame()
  batch <- function() {
    gc()
    start <- proc.time()
    calls <- 0
    repeat {
      eval(expr, env)
      calls <- calls + 1
      used <- sum((proc.time() - start)[1:2])
      if (used >= 0.3) {
        return(used / calls)
      }
    }
  }
  stats::median(replicate(times, batch()))
}

# A file of real data, from the folder that JUDGR_REAL_DATA names.
read_real <- function(...) {
  folder <- Sys.getenv("JUDGR_REAL_DATA")
  if (!nzchar(folder)) stop("Set JUDGR_REAL_DATA to the folder of real data.")
  path <- file.path(folder, ...)
  utils::read.csv(if (file.exists(path)) path else paste0(path, ".gz"))
}

# The rating studies with repeats, and how many of each person's first trials
# the benchmarks train on, and use in all.
real_splits <- list(
  prices_furl = c(150, Inf), lines_rouder = c(48, 240),
  duration_qu = c(60, Inf), pain_woo = c(33, Inf),
  faces_feed_attractiveness = c(75, Inf)
)

read_study <- function(name) {
  data <- read_real("ratings", paste0(name, ".csv"))
  place <- stats::ave(data$trial, data$participant, FUN = rank)
  data[place <= real_splits[[name]][[2]], ]
}

# Prints and returns the mean, over seeds 1 to `times`, of the numbers that
# `study` returns. The script's arguments, if any, are a pattern of titles to
# run, and a share of the studies. MC_CORES sets the number of processes.
average <- function(title, times, study) {
  arguments <- commandArgs(trailingOnly = TRUE)
  if (!grepl(c(arguments, "")[[1]], title)) {
    return(invisible())
  }
  times <- ceiling(times * as.double(c(arguments[-1], 1)[[1]]))
  runs <- parallel::mclapply(seq_len(times), function(seed) {
    set.seed(seed)
    suppressMessages(suppressWarnings(study(), classes = "judgr_warning"))
  })
  for (run in runs) if (inherits(run, "try-error")) stop(run)
  runs <- do.call(rbind, runs)
  cat("\n", title, " (", times, " studies)\n", sep = "")
  print(round(rbind(
    mean = colMeans(runs), se = apply(runs, 2, stats::sd) / sqrt(times)
  ), 3))
  invisible(colMeans(runs))
}

# A normal effect for each unit, repeated on its rows.
normal <- function(unit, sd = 1) stats::rnorm(max(unit), sd = sd)[unit]

# Each person's random walk, with steps of this standard deviation.
random_walk <- function(data, step) {
  stats::ave(
    stats::rnorm(nrow(data), sd = step), data$participant, FUN = cumsum
  )
}

# What one fit costs in a new process: CPU `seconds`, the most `megabytes` that
# R held beyond the data, and the process's `peak`, which only Linux keeps. The
# C code allocates through R, so it is counted.
cost <- function(data, ..., model = "i3_mixed") {
  callr::r(function(data, model, arguments, cpu_seconds) {
    fit <- getExportedValue("judgr", model)
    fit(judgr::sim_morality, h = 0:1)
    before <- sum(gc(reset = TRUE)[, 2])
    seconds <- cpu_seconds(
      do.call(fit, c(list(quote(data)), arguments)), times = 1
    )
    status <- grep("VmHWM", readLines("/proc/self/status"), value = TRUE)
    c(
      seconds = seconds, megabytes = sum(gc()[, 6]) - before,
      peak = as.double(gsub("\\D", "", status)) / 1024
    )
  }, list(data, model, list(...), cpu_seconds))
}

# The tasks of a real set of orderings, each with its `data` and `truth`. Labels
# and row order can give the truth away, so both are shuffled.
read_tasks <- function(name) {
  data <- read_real("rankings", paste0(name, ".csv"))
  truth <- read_real("rankings", paste0(name, "_truth.csv"))
  lapply(split(data, data$task), function(rows) {
    own <- truth[truth$task == rows$task[[1]], ]
    labels <- paste0("i", sample(nrow(own)))
    rows$item <- labels[match(rows$item, own$item)]
    list(
      data = rows[sample(nrow(rows)), ],
      truth = stats::setNames(own$position, labels)
    )
  })
}
