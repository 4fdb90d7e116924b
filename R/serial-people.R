# Each person's own pull, and the distance at which it peaks.

#' @export
# nolint start: object_name_linter, object_length_linter.
individual_effects.serial_dependence <- function(fit, level = 0.95) {
  # nolint end
  fit <- check_serial_fit(fit)
  level <- check_level(level)
  study <- fit$study
  own <- own_pulls(fit, level)
  if (max(tabulate(pair_ids(own$term, own$level))) < 2) {
    abort_judgr("one_participant", "With one participant, {.fn tidy} gives their
      pull.")
  }
  parts <- vctrs::vec_split(own, own[c("term", "level")])
  found <- lapply(parts$val, shrunk_pulls)
  labelled <- function(table) {
    terms <- term_columns(fit)[table$term, ]
    tibble::tibble(terms, level = study$levels[table$level])
  }
  own <- vctrs::vec_rbind(!!!parts$val)
  effects <- vctrs::vec_rbind(!!!lapply(found, `[[`, "effects"))
  ends <- interval(effects$estimate, effects$std.error, level)
  table <- tibble::tibble(
    participant = vctrs::vec_slice(study$participants, own$person),
    labelled(own), effects, conf.low = ends$lower, conf.high = ends$upper,
    own[c("peak", "peak.low", "peak.high")]
  )
  differences <- tibble::tibble(
    labelled(parts$key), vctrs::vec_rbind(!!!lapply(found, `[[`, "differences"))
  )
  named <- differences
  named$term <- paste0(
    "the pull of ", earlier_words(named),
    if (!is.null(study$levels)) paste(" in", label_text(named$level))
  )
  new_individual_effects(
    table[order(own$person), ], differences, differences_notes(named)
  )
}

#' What each unit's own trials say
#' @param fit A `serial_dependence`.
#' @param level Number: the coverage of the peaks' intervals, or `NULL` for no
#'   peaks.
#' @return Data frame with a row for each unit and `term`: its `person` and
#'   `level`; the `estimate` at the group's peak, with its `variance` and `df`;
#'   the number of `trials`; and the columns of `own_peaks()`.
#' @noRd
own_pulls <- function(fit, level = NULL) {
  study <- fit$study
  working <- fit_biases(study)$working
  design <- peak_design(study, fit$peaks, working)
  terms <- seq_len(nrow(study$terms))
  units <- split(seq_along(design$rows), study$unit[design$rows])
  tables <- Map(function(at, df) {
    rows <- design$rows[at]
    model <- qr(design$x[at, , drop = FALSE])
    df <- df - model$rank
    if (model$rank < ncol(design$x) || df < 2) {
      return(NULL)
    }
    noise <- sum(qr.resid(model, design$y[at])^2) / df
    vctrs::data_frame(
      person = study$person[rows[[1]]], level = study$level[rows[[1]]],
      term = terms, estimate = unname(qr.coef(model, design$y[at]))[terms],
      variance = noise * diag(chol2inv(qr.R(model)))[terms], df = df,
      trials = length(rows),
      if (!is.null(level)) own_peaks(fit, rows, working, level)
    )
  }, unname(units), design$df)
  vctrs::vec_rbind(!!!tables)
}

#' One unit's peaks, with the distances that fit it nearly as well
#' @param rows Integer vector: the unit's trials.
#' @param working Double vector from `fit_biases()`.
#' @inheritParams own_pulls
#' @return Data frame with a row for each term: `NA` unless the source's pull is
#'   clear in these trials alone.
#' @noRd
own_peaks <- function(fit, rows, working, level) {
  grid <- fit$grid
  products <- grid_products(fit$study, list(rows), grid, working)
  best <- vapply(fit$peaks, \(peak) which.min(abs(log(grid / peak))), 1L)
  found <- vapply(names(best), function(source) {
    own <- products$source == source
    profile <- peak_profile(products, best, source)
    gain <- max(profile) - peak_profile(products, best, source, !own)[[1]]
    lags <- fit$settings$lags
    p <- searched_p(gain / lags, lags, Inf, max(fit$pulls$search))
    fine <- stats::spline(seq_along(grid), profile, 10 * length(grid))
    near <- fine$x[fine$y > max(fine$y) - stats::qchisq(level, 1)]
    ends <- stats::approx(seq_along(grid), grid, range(near), rule = 2)$y
    c(profile_peak(profile, grid), open_ends(ends, grid)) *
      ifelse(p < 0.05, 1, NA)
  }, c(peak = 0, peak.low = 0, peak.high = 0))
  tibble::as_tibble(t(found[, fit$study$terms$source, drop = FALSE]))
}

# One term's rows of `own_pulls()` at one level, drawn toward their mean.
shrunk_pulls <- function(own) {
  between <- max(stats::var(own$estimate) - mean(own$variance), 0, na.rm = TRUE)
  precision <- 1 / (own$variance + between + 1e-300)
  mean <- stats::weighted.mean(own$estimate, precision)
  pool_effects(list(
    expected = mean, deviation = own$estimate - mean, variance = own$variance,
    leverage = pmin(proportions(precision), 0.98), doubt = 1 / sum(precision)
  ), sum(own$df))
}
