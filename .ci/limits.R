# Calls that would need gigabytes must be refused, with advice, before they take
# any. .ci/checks.sh runs this under a cap on memory.
library(judgr)

refuses <- function(call, words = "limit") {
  testthat::expect_error(call, words, class = "judgr_error")
}

# Each person places three neighbours.
triples <- function(items, people) {
  first <- seq_len(people) %% (items - 2)
  data.frame(
    participant = rep(seq_len(people), 3), item = c(outer(first, 0:2, "+")),
    position = rep(1:3, each = people)
  )
}

if (!inherits(try(double(2e8), silent = TRUE), "try-error")) {
  stop("Memory is not capped.")
}
set.seed(1)
spoken <- i3_simulate(200, 1, 200)
spoken$speaker <- sample(15000, nrow(spoken), TRUE)
refuses(i3_mixed(spoken, groups = speaker))
refuses(i3_design(1e4, passes = 100, participants = 1e4))
refuses(i3_simulate(1e4, passes = 100, participants = 1e4))
refuses(mallows_fit(triples(50000, 50000), unranked = "unknown"))
refuses(mallows_fit(triples(2000, 2e5), unranked = "unknown"))
refuses(mallows_fit(mallows_simulate(), draws = 1e7))
refuses(aggregate_rankings(triples(5e4, 5e4), "kemeny", unranked = "unknown"))
refuses(mallows_simulate(1000, 1e7))
refuses(rmallows(1e7, 1:1000, 1))
refuses(kendall_null(1e5), "at most")

preflib <- tempfile(fileext = ".soc")
writeLines(con = preflib, c(
  "# ALTERNATIVE NAME 1: a", "# ALTERNATIVE NAME 2: b", "1000000000000: 1,2"
))
refuses(read_preflib(preflib), "voters")
cat("all refused\n")
