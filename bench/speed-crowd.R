# The Kemeny order beside ConsRank's quick heuristic, and the time that the
# crowd curves of Hemmer, Steyvers and Miller take, all on one core:
# Rscript bench/speed-crowd.R
source("bench/timing.R")
library(judgr)

# `wrong` is the share of pairs that a typical person has the wrong way round.
beside_consrank <- function(wrong, items = 50, people = 200) {
  theta <- judgr:::theta_for_share(items, wrong)
  data <- mallows_simulate(items, people, theta)
  ranks <- unclass(stats::xtabs(position ~ participant + item, data))
  kemeny <- function() suppressMessages(aggregate_rankings(data, "kemeny"))
  ours <- kemeny()
  own_time <- cpu_seconds(kemeny())
  # The peer starts from a matrix, so this leaves out reading the data frame.
  roles <- as.list(rlang::set_names(c("item", "position", "participant")))
  answers <- judgr:::read_rankings(data, NULL, roles, NULL)$tasks[[1]]$witnesses
  core_time <- cpu_seconds(judgr:::aggregate_kemeny(answers, seq_len))
  peer_time <- cpu_seconds(peer <- ConsRank::consrank(
    ranks,
    algorithm = "quick", full = TRUE, ps = FALSE
  ))
  cost <- function(position) sum(kendall_distance(ranks, position))
  data.frame(
    wrong = wrong, judgr_s = signif(own_time, 2), peer_s = signif(peer_time, 2),
    faster = round(peer_time / own_time), core = round(peer_time / core_time),
    exact = ours$exact[[1]],
    judgr_pairs = cost(ours$position[match(colnames(ranks), ours$item)]),
    peer_pairs = min(apply(unname(peer$Consensus), 1, cost))
  )
}

set.seed(1)
cat("Kemeny, 50 items x 200 people: CPU seconds, and pairs disagreed with\n")
rows <- lapply(c(0.1, 0.25, 0.4, 0.45, 0.499), beside_consrank)
print(do.call(rbind, rows), row.names = FALSE)

cat("\nCrowd curves, 6 tasks x k = 1..28 x 20 groups, all five methods\n")
for (select in c("random", "worst")) {
  seconds <- cpu_seconds(times = 1, crowd_curve(
    sim_events, sim_events_truth,
    select = select, prior = sim_events_prior, task = "task"
  ))
  cat(sprintf("%s: %.1f CPU seconds\n", select, seconds))
}
