#' @export
report_text.judgr_ratings <- function(fit, # nolint: object_name_linter.
                                      format = NULL, ...) {
  fit <- check_ratings_fit(fit)
  check_no_dots(...)
  style <- report_style(format)
  size <- ratings_size(fit$trials)
  runs <- fit_columns(fit)$run
  range <- fit_settings(fit)$range
  data <- paragraph(
    paste0(
      "We analysed ", describe_size(size),
      if (length(range) > 0) {
        paste(", on a scale from", range[[1]], "to", range[[2]])
      } else {
        given <- format_signif(base::range(fit$trials$rating, na.rm = TRUE))
        paste(". The ratings ran from", given[[1]], "to", given[[2]])
      },
      "."
    ),
    if (size$n_missing > 0) {
      sentence("A further {size$n_missing} rating{?s} {?was/were} missing.")
    },
    report_context(fit),
    if (!is.null(runs) && any(fit$settings$h > 0)) {
      paste0(
        "Earlier trials were taken to have no influence across a change of ",
        style$label(runs), "."
      )
    }
  )
  parts <- report_model(fit, style)
  new_report(
    c(data, parts$methods), c(parts$results, paragraph(report_caveats(fit))),
    style
  )
}

# The ratings that had no condition, as those of fillers have not.
report_context <- function(fit) {
  n <- sum(left_out(fit$trials) & !is.na(given_ratings(fit$trials)))
  if (n > 0) {
    paste(
      "Another", count_of(n, "rating"), "had no condition, and",
      if (any(fit$settings$h > 0)) {
        "served only as context for later trials."
      } else {
        "went unused."
      }
    )
  }
}

#' A model's `methods` and `results`, each as a character vector of paragraphs
#' @param fit A fit to ratings.
#' @param style List from `report_style()`.
#' @noRd
report_model <- function(fit, style) {
  UseMethod("report_model")
}

#' @export
report_model.i3_fit <- function(fit, style) {
  parts <- report_i3(fit, style$italic)
  list(
    methods = paragraph(parts$methods),
    results = c(
      paragraph(parts$results), paragraph(report_extremes(fit, style))
    )
  )
}

#' @export
report_model.i3_mixed <- function(fit, style) {
  check_converged(
    fit$converged || is.null(fit$search),
    "Fit again with a larger {.arg max_iterations}."
  )
  methods <- report_mixed_methods(fit, style)
  findings <- experiment_findings(fit)
  own <- report_conditions(fit, style, findings)
  if (!is.null(findings)) {
    # The weights and variances do not bear on the question, unless asked about.
    asked <- !is.null(c(fit$carryover, fit$susceptibility))
    return(list(
      methods = c(methods, report_condition_tests(fit, findings, style)),
      results = c(own, paragraph(if (asked) {
        report_mixed_pull(fit, style)
      } else {
        report_mixed_test(fit, style$italic)
      }))
    ))
  }
  norms <- report_norms(fit, style)
  results <- c(own, paragraph(
    report_mixed_pull(fit, style), report_mixed_variances(fit, style)
  ), norms)
  # Where no pull is removed, or nobody rated twice, the norms are the finding.
  if (fit$h == 0 || "taste" %in% fit$held) results <- unique(c(norms, results))
  list(methods = c(methods, report_norm_methods(fit)), results = results)
}

report_software <- function() {
  sprintf(
    "the R package judgr (Version %s; judgr authors, 2026)", judgr_version()
  )
}

no_correction <-
  "No correction for sequential effects (Mozer et al., 2011) was attempted."

# "0 to 10", or "1, 2, or 5".
report_values <- function(x) {
  if (length(x) > 2 && all(diff(x) == 1)) {
    return(paste(x[[1]], "to", x[[length(x)]]))
  }
  sentence("{.or {format_signif(x)}}")
}

# The doubts that a reader of the paper needs, in a paper's words.
report_caveats <- function(fit) {
  caveats <- c(
    convergence = "The estimation did not converge, so these results are
                   provisional.",
    simplified = paste(
      "A larger model did not converge, so this one is without",
      sentence("{.or {sub('_', ' ', fit$failed)}}.")
    ),
    separated = "In some condition all ratings were at one end of the scale, so
                 the effects were bounded by a normal prior, on which their
                 sizes depend.",
    scale_dependent = "A test of the mean ratings, in place of the latent
                       values, would have reached another verdict on some
                       effect.",
    code = "Some ratings lay off the end of the scale that the others formed, as
            codes for a missing answer do, and were analysed as ratings.",
    implausible = "A standard deviation was estimated to be far larger than that
                   of the ratings, so the variances should not be interpreted.",
    unfitted = "The design did not support every term that was planned.",
    one_participant = "With one participant, the results may not generalise.",
    unshared = "No two participants rated the same stimulus, so nothing was
                pooled across them.",
    unrated = if (is.null(fit_settings(fit)$conditions)) {
      "Where all of a participant's ratings of a stimulus were missing, no
       impression was estimated."
    },
    carryover_unknown = "Trials that lacked a value of a moderator were given
                         the average pull.",
    stray = "Some ratings lay far from all the others, and were kept.",
    confounded_run = "The conditions were confounded with the order of the
                      runs.",
    confounded_order = "Most participants met some conditions at the same points
                        of the session, so those effects are confounded with
                        trial order.",
    fixed_order = "Participants saw the stimuli in the same order, so
                   sequential effects are confounded with the stimuli.",
    doubled = "Every trial occurred twice in the data, with the same rating.",
    drift = "The dependence on earlier trials could not be distinguished from
             slow drift in participants' use of the scale.",
    left_out = "The weights include any slow change in participants' level that
                the model did not allow for.",
    unsupported_lags = "The weights are reported although there was no evidence
                        of a sequential effect.",
    small_ridge = "With so few ratings per stimulus, this penalty can produce
                   spurious sequential effects.",
    noiseless = "The error variance was estimated at zero, so standard errors
                 and tests are not trustworthy.",
    run_start = "The first ratings of a run differed from the rest in a way that
                 the model does not describe, so the stimulus variance is not
                 reported.",
    zero_variance = "A variance was estimated at zero, so intervals may be too
                     narrow.",
    run_shift = "The sequential effects include any shifts in a participant's
                 level between runs.",
    longest_h = "The number of lags chosen was the largest that we tried."
  )
  gsub("\\s+", " ", caveats[names(caveats) %in% names(ratings_doubts(fit))])
}

#' Which way the previous trial pulled, and how far, in points of the scale
#' @param fit A fit to ratings with lags.
#' @noRd
report_pull <- function(fit) {
  terms <- tidy(fit)
  one <- function(term, source, unit) {
    row <- as.list(terms[terms$term == term, ])
    up <- row$estimate > 0
    if (isTRUE(row$conf.low < 0 && row$conf.high > 0)) {
      lead <- paste("Ratings were not clearly moved by", source)
    } else {
      lead <- paste(
        "Ratings were", if (up) "drawn toward" else "pushed away from", source
      )
    }
    paste0(
      lead, ": ", unit, " changed the next rating by ",
      format_fixed(row$estimate, 3), " points",
      if (!is.null(row$conf.low)) {
        sprintf(
          ", 95%% CI [%s, %s]", format_fixed(row$conf.low, 3),
          format_fixed(row$conf.high, 3)
        )
      },
      "."
    )
  }
  rows <- augment(fit)
  pull <- rows$.contamination[!is.na(rows$.resid)]
  pull <- format_signif(mean(abs(pull - mean(pull))), 2)
  c(
    one("rating_lag1", "the previous rating", "one point more in it"),
    one(
      "impression_lag1", "the previous stimulus",
      "with its rating held constant, one point more in its impression"
    ),
    sentence(
      "Together, recent trials moved a rating by
       {pull} points on average, where
       the standard deviation of all ratings was
       {format_signif(stats::sd(rows$.fitted + rows$.resid, na.rm = TRUE))}."
    )
  )
}

points_word <- function(fit) {
  if (has_latent_scale(fit)) "latent points" else "points"
}
