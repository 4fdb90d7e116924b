#' Fit the model that has no lags, and the usual guard terms, by REML
#' @param plain The plain model.
#' @inheritParams plain_model
#' @noRd
fit_guard <- function(plain, study) {
  guard <- with_terms(
    plain, intersect(usual_terms(study), intersect(guard_terms, study$terms))
  )
  guard[c("restricted", "testing")] <- TRUE
  guard$moderators <- 0L
  fit_surely(guard, study, rough_control, list(posterior = TRUE))
}

#' Test for carry-over
#'
#' A score test: it asks how steeply the likelihood of the model without lags
#' rises as lags are added. Unlike a likelihood ratio, that cannot be inflated
#' by overfitting a few ratings. Each score is measured from its mean over
#' shuffled orders (src/mixed/shuffled.h). What the other parameters could
#' explain of it is taken out (Neyman, 1959), unless they are at a bound.
#'
#' @param guard The model from `fit_guard()`.
#' @param h Integer vector: the candidates, ascending and above 0.
#' @inheritParams plain_model
#' @return As `best_of_lags()`, with all the `statistics`, and the terms that
#'   they `allowed` for.
#' @noRd
test_carry_over <- function(guard, study, h) {
  at <- evaluate_model(
    with_lags(guard, max(h)), study, information = TRUE, test = TRUE
  )
  whole <- expected_information(at, study, test = TRUE)
  weights <- weight_names(max(h))
  others <- setdiff(at$free[is_inside(at, study)], weights)
  explained <- invert_information(whole[others, others, drop = FALSE]) %*%
    whole[others, weights, drop = FALSE]
  scores <- (at$by_owner[, others, drop = FALSE] %*% explained -
    at$by_owner[, weights]) / 2
  information <- whole[weights, weights] -
    whole[weights, others, drop = FALSE] %*% explained

  statistics <- vapply(h, function(lags) {
    tested <- weight_names(lags)
    score_statistic(scores[, tested], information[tested, tested], study)
  }, double(1))
  c(best_of_lags(h, statistics), list(
    statistics = statistics, allowed = intersect(guard_terms, guard$terms)
  ))
}

# Between few people the spread of the scores is mostly luck, so the model's own
# figure for it counts as this many more.
model_people <- 4

#' A chi-squared statistic that both the model and the people support
#'
#' The model's takes everyone's weights to be equal. The other compares the sum
#' of the scores with their spread over people, by Box's (1954) approximation,
#' and is put on the same scale through its p value. The smaller one stands.
#'
#' @param scores Matrix with a row for each owner and a column for each weight.
#' @param information Matrix.
#' @inheritParams test_carry_over
#' @noRd
score_statistic <- function(scores, information, study) {
  inverse <- invert_information(information)
  total <- colSums(scores)
  statistic <- drop(total %*% inverse %*% total)
  between <- spread_over_people(scores, study$n_rated)
  if (between$df == 0) {
    return(statistic)
  }
  df <- between$df + model_people
  ratio <- (between$df * inverse %*% between$covariance +
    model_people * diag(length(total))) / df
  log_p <- box_test(statistic, ratio, df)$log_p
  min(
    statistic,
    stats::qchisq(log_p, length(total), lower.tail = FALSE, log.p = TRUE)
  )
}

#' Judge a chi-squared statistic by another covariance than it was made with
#' @param statistic Number.
#' @param ratio Matrix: the inverse of its own covariance, times the other.
#' @param df Number: the other's degrees of freedom.
#' @return List: an F `statistic`, `df1`, `df2` and `log_p`.
#' @noRd
box_test <- function(statistic, ratio, df) {
  f <- statistic / sum(diag(ratio))
  dimensions <- sum(diag(ratio))^2 / sum(ratio * t(ratio))
  list(
    statistic = f, df1 = dimensions, df2 = dimensions * df,
    log_p = stats::pf(f, dimensions, dimensions * df,
      lower.tail = FALSE, log.p = TRUE
    )
  )
}

#' The covariance of a sum of scores, with people as the units
#'
#' Each person's score is centred on their share of the sum, and widened for the
#' part that they had in it, as in Bell and McCaffrey (2002).
#'
#' @param size Double vector over people: how much each has to say.
#' @param n_means Whole number: how many means over people were fitted.
#' @inheritParams score_statistic
#' @return List: the `covariance` and its `df`, which is 0 for one person.
#' @noRd
spread_over_people <- function(scores, size, n_means = 1) {
  people <- which(size > 0)
  if (length(people) <= 1) {
    return(list(df = 0))
  }
  share <- size[people] / sum(size)
  scores <- scores[people, , drop = FALSE]
  centred <- (scores - outer(share, colSums(scores))) /
    sqrt((1 - share)^n_means)
  list(covariance = crossprod(centred), df = max(1 / sum(share^2) - n_means, 1))
}
