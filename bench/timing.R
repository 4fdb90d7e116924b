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
  utils::read.csv(file.path(folder, ...))
}
