# Feeds the installed package's parsers random and damaged input. A finding is a
# valid case misread, an unsound result, or an error or warning that is not one
# of judgr's own. Exits with status 1 if there is any.
#
# From the package root: Rscript tools/fuzz.R [cases per parser] [first seed]
library(judgr)
source("tests/testthat/helper-input.R")
source("tests/testthat/helper-input-fuzz.R")

settings <- c(300L, 1001L)
given <- as.integer(commandArgs(trailingOnly = TRUE))
stopifnot(length(given) <= 2, given >= 1)
settings[seq_along(given)] <- given
seeds <- settings[[2]] + seq_len(settings[[1]]) - 1L

finding_at <- function(parser, seed) {
  tryCatch(
    if (length(failing_seeds(parser, seed)) > 0) "wrong result",
    error = conditionMessage, warning = conditionMessage
  )
}

n_findings <- 0
for (parser in names(parser_checks)) {
  findings <- unlist(lapply(seeds, function(seed) {
    sprintf("  seed %d: %s", seed, finding_at(parser, seed))
  }))
  cat(parser, ": ", length(findings), " findings in ", length(seeds),
    " cases\n",
    sep = ""
  )
  writeLines(utils::head(findings, 10))
  n_findings <- n_findings + length(findings)
}
quit(status = as.integer(n_findings > 0))
