#' The group's decontaminated rating of each stimulus
#'
#' For a fit from [i3_mixed()], a norm is the overall mean plus the stimulus's
#' effect. That allows for who happened to rate the stimulus, and draws norms
#' with few ratings toward the overall mean. On an ordinal or monotone scale it
#' is the mean of the ratings that this leads one to expect of the participants,
#' corrected by as much of the stimulus's mean residual as exceeds chance. For a
#' fit from [i3_fit()], it is
#' the mean of the participants' impressions, with a *t* interval over
#' participants; a stimulus that one person rated has none.
#'
#' Groups of raters who share no stimulus get norms on one scale, on the
#' assumption that people and stimuli were dealt out to the groups at random.
#' The table then prints with a note.
#'
#' `write_norms()` saves the table as a CSV file in UTF-8 that Excel opens.
#' Labels are in quotes, and one that a spreadsheet would run as a formula, such
#' as `=A1` or `-ish`, gets an apostrophe before it.
#'
#' @inheritParams impressions
#' @return A tibble with a row for each stimulus that was rated:
#'   * `stimulus`, the number of participants `n`, and the mean of their plain
#'     means, `baseline`.
#'   * `norm`, its standard error `se`, and the interval from `lower` to
#'     `upper`.
#'   * `sd`: the standard deviation of the participants' plain means.
#'   * `split`: did raters fall into two camps, so that the norm describes few
#'     of them? With each one's level and scale taken out, their ratings must
#'     vary more than those of the typical stimulus (p < .01), and more than
#'     three quarters of that must lie between two camps, each of at least two
#'     raters and a fifth of them. An even spread has just three quarters.
#'   * `latent`, for a mixed fit: the norm on the latent scale.
#'
#'   `write_norms()` returns it invisibly.
#' @seealso [reliability()], and `vignette("norming")`.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 2)
#' stimulus_norms(fit)
#' plot(fit, type = "norms")
#' write_norms(fit, tempfile(fileext = ".csv"))
#' @export
stimulus_norms <- function(fit, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, stimulus_norms, level))
  }
  fit <- check_ratings_fit(fit)
  level <- check_level(level)
  means <- stimulus_means(fit$trials)
  n <- means$n
  if (all(n < 2)) {
    abort_judgr("unshared", c(
      "Norms need stimuli that at least two participants rated.",
      i = "{.fn impressions} gives each participant's own values."
    ))
  }
  found <- estimate_norms(fit, means$average, n, level)
  cells <- fit$trials$cells
  rated <- cells$n > 0
  squares <- means$average((cells$baseline - means$baseline[cells$stimulus])^2)
  table <- tibble::tibble(
    stimulus = fit$trials$stimuli, n = n, baseline = means$baseline,
    norm = found$estimate, !!!found[c("se", "lower", "upper")],
    sd = ifelse(n > 1, sqrt(squares * n / pmax(n - 1, 1)), NA),
    split = is_split(own_views(fit)[rated], cells$stimulus[rated], length(n)),
    latent = found$latent
  )[n > 0, ]
  notes <- doubt_messages(disjoint_doubt(fit$trials))
  if (is.null(notes)) table else new_result(table, "judgr_norms", unname(notes))
}

#' @rdname stimulus_norms
#' @param path String: the file to write.
#' @param digits Whole number: significant digits.
#' @export
write_norms <- function(fit, path, level = 0.95, digits = 4) {
  table <- stimulus_norms(fit, level)
  digits <- check_number(digits, 1, 15, whole = TRUE)
  if (!rlang::is_string(path)) {
    abort_argument(path, "the name of a file", "path", rlang::current_env())
  }
  labels <- names(table) %in% c("dimension", "stimulus")
  columns <- lapply(table, function(x) {
    if (is.double(x)) signif(x, digits) else x
  })
  columns[labels] <- lapply(table[labels], function(x) enc2utf8(label_text(x)))
  risky <- lapply(columns[labels], function(x) {
    grepl("^[-=+@\t\r]", x) & !grepl("^-[0-9]*[.]?[0-9]+$", x)
  })
  columns[labels] <- Map(function(x, risky) {
    paste0(ifelse(risky, "'", ""), x)
  }, columns[labels], risky)
  data.table::fwrite(columns, path, quote = TRUE, bom = TRUE)
  changed <- sum(unlist(risky))
  if (changed > 0) {
    inform_judgr("formula_label", "{changed} label{?s} that a spreadsheet would
      run as a formula got an apostrophe before {?it/them}.")
  }
  invisible(table)
}

#' @param average Function from a value for each cell to each stimulus's mean.
#' @param n Integer vector: each stimulus's number of raters.
#' @inheritParams impressions
#' @return List over stimuli, as `expected_interval()`.
#' @noRd
estimate_norms <- function(fit, average, n, level = 0.95) {
  UseMethod("estimate_norms")
}

#' @export
estimate_norms.i3_fit <- function(fit, average, n, level = 0.95) {
  norm <- average(fit$impression)
  df <- ifelse(n > 1, n - 1, NA)
  se <- sqrt(average((fit$impression - norm[fit$trials$cells$stimulus])^2) / df)
  c(list(estimate = norm, se = se), interval(norm, se, level, df))
}

#' @export
estimate_norms.i3_mixed <- function(fit, average, n, level = 0.95) {
  expected_norms(fit, level)
}
