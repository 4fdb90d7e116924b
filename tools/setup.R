# Set-up for the other scripts here, in base R so that it runs on a fresh
# machine. They are run from the package root.

# The packages that one field of DESCRIPTION lists, as minimum versions.
requirements <- function(field) {
  entries <- trimws(strsplit(read.dcf("DESCRIPTION", field), ",")[[1]])
  versions <- ifelse(
    grepl(">=", entries), sub(".*>=\\s*(.*)\\)", "\\1", entries), "0.0"
  )
  stats::setNames(versions, sub("[ (].*", "", entries))
}

unmet <- function(wanted) {
  met <- vapply(names(wanted), function(name) {
    nzchar(system.file(package = name)) &&
      utils::packageVersion(name) >= wanted[[name]]
  }, logical(1))
  names(wanted)[!met]
}

# R's first library or, if that is read-only, the user's own.
writable_library <- function() {
  if (file.access(.libPaths()[[1]], 2) != 0) {
    own <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]][[1]]
    dir.create(own, recursive = TRUE, showWarnings = FALSE)
    .libPaths(c(own, .libPaths()))
  }
  .libPaths()[[1]]
}

# Installs from CRAN whichever of `wanted` is absent or too old.
install_missing <- function(wanted) {
  missing <- unmet(wanted)
  if (length(missing) == 0) {
    return(invisible())
  }
  if ("@CRAN@" %in% getOption("repos")) {
    utils::chooseCRANmirror(ind = 1, local.only = TRUE)
  }
  # testthat needs fs, which otherwise asks for a system library.
  Sys.setenv(USE_BUNDLED_LIBUV = "1")
  message("Installing ", toString(missing), ". This can take some minutes.")
  utils::install.packages(
    missing,
    lib = writable_library(),
    Ncpus = max(1, parallel::detectCores(), na.rm = TRUE)
  )
  failed <- unmet(wanted)
  if (length(failed) > 0) stop("Could not install ", toString(failed), ".")
}

# Builds this checkout into `lib`, and shows the log only if that fails.
install_judgr <- function(lib = writable_library()) {
  install_missing(requirements("Imports"))
  message("Building judgr.")
  log <- tempfile()
  status <- system2(
    file.path(R.home("bin"), "R"),
    c("CMD", "INSTALL", "-l", shQuote(lib), "."),
    stdout = log, stderr = log
  )
  if (status != 0) {
    writeLines(readLines(log))
    stop("judgr did not build.")
  }
}
