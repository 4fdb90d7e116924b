# Installs the tarball, and the checkout through git, each into a new library,
# and runs the README's example on it: Rscript installs.R <checkout> <tarball>
paths <- commandArgs(trailingOnly = TRUE)
readme <- readLines(file.path(paths[[1]], "README.md"))
fences <- grep("^```", readme)
opening <- which(readme[fences] == "```r")
example <- tempfile(fileext = ".R")
writeLines(
  unlist(lapply(opening, function(i) {
    readme[seq(fences[[i]] + 1, fences[[i + 1]] - 1)]
  })),
  example
)

installers <- list(
  tarball = function(lib) install.packages(paths[[2]], lib, repos = NULL),
  git = function(lib) {
    remotes::install_git(
      paste0("file://", paths[[1]]),
      git = "external", lib = lib, upgrade = "never", force = TRUE
    )
  }
)
for (install in installers) {
  lib <- tempfile("library")
  dir.create(lib)
  install(lib)
  stopifnot(dir.exists(file.path(lib, "judgr")))
  callr::rscript(example, libpath = c(lib, .libPaths()), wd = tempdir())
}
cat("the example ran after each install\n")
