# Without a shared error the orderings are preferences, and camps have no one
# order that could be the true one.
has_truth <- function(fit) {
  fit_settings(fit)$shared_error > 0 && !has_camps(fit)
}

#' The words in which to describe a fit
#' @param fit A `mallows_fit`, before its camps are split into tasks.
#' @return Named list of strings: one of each pair in `mallows_wording`.
#' @noRd
mallows_words <- function(fit) {
  lapply(mallows_wording, function(pair) {
    gsub("\\s+", " ", pair[[if (has_truth(fit)) 1 else 2]])
  })
}

# Each phrase for orderings that have a truth, and then for preferences.
mallows_wording <- list(
  person = c("witness", "participant"),
  people = c("witnesses", "participants"),
  order = c("underlying", "consensus"),
  that_order = c("the underlying one", "the consensus"),
  estimate = c("Reconstructed", "Participants"),
  theta = c("ability", "level of agreement"),
  theta_axis = c(
    "Ability (theta; 0 is guessing)", "Agreement (theta; 0 is random)"
  ),
  theta_title = c("ability", "agreement"),
  prior_title = c("Trust in prior", "Weight of prior"),
  abilities = c("whom to trust", "who agrees most"),
  chance = c("guessers", "random orderings"),
  conflict = c(
    "Either the events did not run as people expect, or the witnesses are
     wrong.",
    "The two groups may prefer different orders."
  ),
  item_conflict = c(
    "Something unusual may have happened, which the consensus can hide. The
     95% intervals for the truth reach both places.",
    "The consensus can hide such a difference in preference."
  )
)
