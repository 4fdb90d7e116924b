# What a fit of serial dependence says of each trial, and of each distance.

#' Each trial's pull, bias and residual
#' @param fit A `serial_dependence`.
#' @return List over trials: matrices of each term's `distances` and `pulls`,
#'   and the parts of `fit_biases()` once those are taken out.
#' @noRd
explain_serial <- function(fit) {
  study <- fit$study
  rows <- seq_along(study$unit)
  terms <- seq_len(nrow(study$terms))
  distances <- vapply(terms, \(k) term_distances(study, rows, k), 0 * rows)
  # A person who is only context stands at the group's curve.
  usual <- colMeans(do.call(rbind, fit$coefficients))
  heights <- rbind(fit$own, usual) %*% t(fit$mix)
  unit <- pulled_units(study)
  pulls <- vapply(terms, function(term) {
    x <- replace(distances[, term], is.na(distances[, term]), 0)
    peak <- fit$peaks[[study$terms$source[[term]]]]
    heights[unit, 2 * term - 1] * pull_curve(x, peak) +
      heights[unit, 2 * term] * widening_curve(x, peak)
  }, 0 * rows)
  c(
    list(distances = distances, pulls = pulls),
    fit_biases(study, study$error - rowSums(pulls))
  )
}

# Each trial's unit, even if it has no response, or else one beyond the last.
pulled_units <- function(study) {
  key <- pair_ids(study$person, study$level)
  known <- !is.na(study$unit)
  unit <- study$unit[known][match(key, key[known])]
  replace(unit, is.na(unit), max(unit, na.rm = TRUE) + 1L)
}

#' What the plot of the curve shows
#' @inheritParams explain_serial
#' @return List of data frames, each with a `term`, `level`, `distance` and
#'   `pull`: the group's `curve` and the `bins`, with `lower` and `upper`; the
#'   curves of `people`, with their `unit`; and the `peaks` that are reported.
#' @noRd
serial_curves <- function(fit) {
  study <- fit$study
  parts <- explain_serial(fit)
  levels <- study$level[match(seq_len(nrow(fit$own)), study$unit)]
  tables <- fit$levels %||% fit$pulls
  shown <- lapply(seq_len(nrow(study$terms)), function(term) {
    distance <- parts$distances[, term]
    reach <- study$period / 2
    if (length(reach) == 0) {
      reach <- stats::quantile(abs(distance), 0.98, TRUE, FALSE, type = 1)
    }
    x <- seq(-reach, reach, length.out = 101)
    peak <- fit$peaks[[study$terms$source[[term]]]]
    shapes <- cbind(pull_curve(x, peak), widening_curve(x, peak)) %*%
      fit$mix[2 * term - 1:0, , drop = FALSE]
    curve <- Map(function(coefficients, covariance, level) {
      pull <- drop(shapes %*% coefficients)
      se <- sqrt(rowSums((shapes %*% covariance) * shapes))
      # At the peak, the band is the table's interval.
      row <- tables[(level - 1) * nrow(study$terms) + term, ]
      se <- se * row$std.error / sqrt(covariance[term, term])
      ends <- interval(pull, se, 0.95, row$df)
      if (tested_pulls(row, fit$pulls$search[[term]], 0.95)$p.value > 0.05) {
        ends <- list(lower = pmin(ends$lower, 0), upper = pmax(ends$upper, 0))
      }
      data.frame(term, level, distance = x, pull, ends)
    }, fit$coefficients, fit$covariance, seq_along(fit$covariance))
    unit <- rep(seq_along(levels), each = length(x))
    error <- parts$pulls[, term] + parts$working
    list(
      curve = vctrs::vec_rbind(!!!curve),
      people = data.frame(
        term, level = levels[unit], unit, distance = x,
        pull = c(shapes %*% t(fit$own))
      ),
      bins = data.frame(term, binned_errors(study, distance, error, reach)),
      peaks = data.frame(
        term, level = seq_along(curve), distance = peak,
        pull = matrix(tables$estimate, nrow(study$terms))[term, ]
      )
    )
  })
  lapply(c(curve = 1, people = 2, bins = 3, peaks = 4), function(part) {
    vctrs::vec_rbind(!!!lapply(shown, `[[`, part))
  })
}

# Means of people's means, in bins of the distances up to `reach`.
binned_errors <- function(study, distance, error, reach) {
  used <- which(abs(distance) <= reach & !is.na(error))
  steps <- min(max(length(used) %/% 300, 4), 9)
  bin <- pair_ids(study$level, round(distance / reach * steps))[used]
  # One person's interval is over their trials.
  unit <- study$person[used]
  if (vctrs::vec_unique_count(unit) == 1) unit <- used
  vctrs::vec_rbind(!!!lapply(unname(split(seq_along(used), bin)), function(at) {
    means <- tapply(error[used[at]], unit[at], mean)
    n <- length(means)
    data.frame(
      level = study$level[used[at[[1]]]], distance = mean(distance[used[at]]),
      pull = mean(means),
      interval(mean(means), stats::sd(means) / sqrt(n), 0.95, max(n - 1, 1))
    )
  }))
}
