# At given peaks, serial dependence is an experiment: the curves are conditions,
# with slopes over people, and the mixed model's engine fits it.

#' Fit a design with the mixed model's engine
#'
#' @param study List from `with_cycles()`.
#' @param design List from `peak_design()`.
#' @return List: tables of the `pulls`, of each source's `widening`, and with
#'   `by` of the pulls at its `levels` and their `differences`; the `mix`; for
#'   each level, the columns' `coefficients` and their `covariance`; each unit's
#'   `own` coefficients; the `residuals`; and whether it `converged`.
#' @noRd
pooled_pull <- function(study, design) {
  names <- colnames(design$mix)
  pulls <- names[seq_len(nrow(study$terms))]
  widening <- setdiff(names, pulls)
  by <- !is.null(study$levels)
  engine <- suppressMessages(suppressWarnings(i3_mixed(
    engine_rows(study, design$x, design$rows, design$y), stimulus = NULL,
    trial = NULL, h = 0, allow_for = "none", family = "gaussian",
    range = c(-1, 1) * (1 + max(abs(design$y))),
    conditions = stats::reformulate(c(names, if (by) paste0(pulls, ":level")))
  ), "judgr_warning"), "judgr_message")
  fixed <- fixed_effects(engine)
  means <- fixed$users[names, , drop = FALSE]
  # Each level's coefficients, as contrasts.
  others <- fixed$users[-seq_len(1 + length(names)), , drop = FALSE]
  at_levels <- lapply(asplit(level_codes(study), 1), function(code) {
    means[pulls, ] <- means[pulls, ] +
      (diag(length(pulls)) %x% t(code[-1])) %*% others
    means
  })
  moved <- means[widening, , drop = FALSE]
  group <- level_groups(study, engine)
  tested <- \(x) held_tests(engine, x[pulls, , drop = FALSE], moved, group)
  list(
    pulls = tested(means),
    widening = if (length(widening) > 0) {
      tibble::tibble(source = widening, people_table(engine, moved, group))
    },
    levels = if (by) vctrs::vec_rbind(!!!lapply(at_levels, tested)),
    differences = if (by) level_tests(engine, others, length(pulls), group),
    mix = design$mix, own = own_coefficients(study, engine, names),
    coefficients = lapply(at_levels, function(x) drop(x %*% fixed$estimate)),
    covariance = lapply(at_levels, function(x) x %*% fixed$covariance %*% t(x)),
    residuals = stats::residuals(engine), converged = engine$converged
  )
}

# A row for each level: 1 for the mean over them, and then its contrasts.
level_codes <- function(study) {
  n <- length(study$levels)
  unname(cbind(1, if (n > 0) stats::contr.sum(n)))
}

# The engine's data for some `rows` of a study, whose columns are the matrix
# `x`.
engine_rows <- function(study, x, rows, rating) {
  codes <- level_codes(study)
  level <- factor(study$level[rows], seq_len(nrow(codes)))
  if (ncol(codes) > 1) stats::contrasts(level) <- codes[, -1, drop = FALSE]
  data.frame(x, level, rating, participant = study$person[rows])
}

#' Some pulls, each with a statistic for which the peaks are held still
#'
#' With no pull there is no peak to be unsure of. But a peak that the end of the
#' grid has stopped short stays free, or its source's pull could pass for the
#' other's.
#'
#' @param engine An `i3_mixed`.
#' @param pulls,widenings Matrices of contrasts.
#' @param group Integer vector from `level_groups()`.
#' @return Tibble of `estimate`, `std.error`, `df` and `statistic`.
#' @noRd
held_tests <- function(engine, pulls, widenings, group) {
  found <- people_table(engine, pulls, group)
  still <- if (nrow(widenings) > 0) {
    abs(contrast_table(engine, widenings, 0.95)$statistic) < 1
  }
  if (any(still)) {
    moved <- widenings[still, , drop = FALSE]
    # By the design alone: a covariance from few people would flatter the test.
    x <- cbind(1, neutral_columns(engine$trials))
    along <- ridged_solve(crossprod(x), t(moved))
    held <- pulls - pulls %*% along %*% solve(moved %*% along, moved)
    tested <- c("df", "statistic")
    found[tested] <- people_table(engine, held, group)[tested]
  }
  found
}

# The engine has one noise for all, but it is in noisy people that a response
# and its stimulus part, and so say most about which of them pulls. And where
# people hardly differ, its own tests reject only half as often as they may.
people_table <- function(engine, contrasts, group) {
  table <- contrast_table(engine, contrasts, 0.95)[1:4]
  for (k in seq_len(nrow(table))) {
    test <- jackknife_test(engine, contrasts[k, , drop = FALSE], group)
    if (!is.null(test)) {
      table[k, c("std.error", "df")] <- list(sqrt(c(test$covariance)), test$df2)
    }
  }
  table$statistic <- table$estimate / table$std.error
  table
}

#' Do each term's pulls differ between the levels?
#'
#' With too few people for a jackknife, the test is the engine's own.
#'
#' @param contrasts Matrix: those between the levels, within each term.
#' @param n Whole number of terms.
#' @inheritParams held_tests
#' @noRd
level_tests <- function(engine, contrasts, n, group) {
  tests <- lapply(seq_len(n), function(k) {
    own <- rep(seq_len(n), each = nrow(contrasts) / n) == k
    test <- jackknife_test(engine, contrasts[own, , drop = FALSE], group)
    found <- test %||% utils::tail(condition_tests(engine), n)[k, ]
    tibble::tibble(
      !!!found[c("statistic", "df1", "df2")], by_model = is.null(test)
    )
  })
  vctrs::vec_rbind(!!!tests)
}

# Over the engine's people: their level, if nobody has two.
level_groups <- function(study, engine) {
  first <- vapply(unit_rows(study), `[[`, integer(1), 1)
  at <- match(engine$trials$participants, study$person[first])
  study$level[first][at] * !anyDuplicated(study$person[first])
}

# What the engine predicts for each unit, as each of its columns goes to 1.
own_coefficients <- function(study, engine, names) {
  first <- vapply(unit_rows(study), `[[`, integer(1), 1)
  steps <- rep(1, length(first)) %x% rbind(0, diag(length(names)))
  colnames(steps) <- names
  rows <- engine_rows(study, steps, rep(first, each = 1 + ncol(steps)), NaN)
  own <- matrix(stats::predict(engine, rows), length(first), byrow = TRUE)
  own[, -1, drop = FALSE] - own[, 1]
}
