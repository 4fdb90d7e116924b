# Measures the share of lines of R and of C that the tests run.
least <- 95
# At covr's -O0 the cores are several times slower, for nearly the same lines.
invisible(loadNamespace("covr"))
options(covr.flags = sub("-O0", "-O2", getOption("covr.flags")))
lines <- covr::tally_coverage(covr::package_coverage(), by = "line")
run <- function(by) round(100 * tapply(lines$value > 0, by, mean), 1)
print(as.matrix(sort(run(lines$filename))))

covered <- run(ifelse(startsWith(lines$filename, "R/"), "R", "C"))
cat(toString(paste0(names(covered), " ", covered, "%")), "of lines\n")
quit(status = as.integer(length(covered) < 2 || any(covered < least)))
