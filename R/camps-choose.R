camp_folds <- 5L

#' Choose the number of camps by how well left-out people are predicted
#'
#' It is the least that no larger number beats by two standard errors. Where
#' that is close, chance must not settle it: call this under a fixed seed.
#'
#' @param candidates Integer vector, ascending.
#' @inheritParams sample_task
#' @return A tibble of `camps`; the `log_lik` of the left-out people; its `gain`
#'   over the first row, with a standard error `se`; and which was `chosen`.
#' @noRd
choose_camps <- function(task, candidates) {
  people <- sample_people(task$witnesses, 5000)
  n <- length(people$count)
  fold <- sample(rep_len(seq_len(camp_folds), n))
  scores <- matrix(0, n, length(candidates))
  if (n >= camp_folds) {
    jobs <- expand.grid(
      fold = seq_len(camp_folds), column = seq_along(candidates)
    )
    found <- map_jobs(
      Map(
        list, out = lapply(jobs$fold, `==`, fold), k = candidates[jobs$column]
      ),
      left_out_log_lik, people, task$model
    )
    for (job in seq_along(found)) {
      scores[fold == jobs$fold[[job]], jobs$column[[job]]] <- found[[job]]
    }
  }
  se <- function(gain) sqrt(n) * apply(gain, 2, stats::sd)
  unbeaten <- vapply(seq_along(candidates), function(k) {
    gain <- scores[, -seq_len(k), drop = FALSE] - scores[, k]
    !any(colSums(gain) > 2 * se(gain), na.rm = TRUE)
  }, logical(1))
  tibble::tibble(
    camps = candidates, log_lik = colSums(scores),
    gain = colSums(scores - scores[, 1]), se = se(scores - scores[, 1]),
    chosen = seq_along(candidates) == match(TRUE, unbeaten)
  )
}

# One short chain without some people, and then each one's log probability.
left_out_log_lik <- function(job, people, model) {
  draws <- quick_camps(
    slice_answers(people, which(!job$out)), model, job$k, 150L
  )
  log_lik <- sum_camps(sampled_log_liks(
    model, slice_answers(people, which(job$out)), draws
  ))
  column_log_sums(log_lik) - log(nrow(log_lik))
}

describe_choice <- function(fit) {
  if (length(fit$settings$camps) > 1) {
    sentence("The number of camps was chosen from
              {report_values(fit$settings$camps)}, by how well left-out people
              were predicted.")
  }
}
