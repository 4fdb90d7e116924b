# The path of a file of real data. That data belongs to other people, so it is
# kept outside the package, in the folder that JUDGR_REAL_DATA names.
real_data <- function(...) {
  folder <- Sys.getenv("JUDGR_REAL_DATA")
  testthat::skip_if(!nzchar(folder), "JUDGR_REAL_DATA is not set")
  file.path(folder, ...)
}
