#' Print and summarise a fit to ratings
#'
#' `print()` says what was found, gives any doubt about it, and suggests what to
#' call next. `summary()` adds the tables behind it.
#'
#' @param x,object A fit from [i3_fit()] or [i3_mixed()].
#' @param ... Not used.
#' @return `print()` returns the fit, invisibly. `summary()` gives a list with
#'   the tibbles `weights`, `variances` (for a mixed fit) and `fit`; with any
#'   `conditions`, their `tests`, and those of `carryover`; and with the
#'   sentences of the `findings` and `doubts`.
#' @examples
#' summary(i3_fit(sim_morality))
#' @export
print.judgr_ratings <- function(x, ...) {
  x <- check_ratings_fit(x)
  write_wrapped(ratings_findings(x))
  write_doubts(doubt_messages(ratings_doubts(x)))
  write_wrapped(c("", paste("Next:", model_summary(x)$next_steps)))
  invisible(x)
}

#' @rdname print.judgr_ratings
#' @export
summary.judgr_ratings <- function(object, ...) {
  object <- check_ratings_fit(object)
  check_no_dots(...)
  own <- model_summary(object)
  weights <- tidy(object)
  weights <- weights[!weights$term %in% own$tables$conditions$term, ]
  structure(
    c(
      list(
        findings = ratings_findings(object), weights = weights,
        variances = own$variances, fit = glance(object),
        doubts = doubt_messages(ratings_doubts(object))
      ),
      Filter(Negate(is.null), own$tables)
    ),
    class = "judgr_ratings_summary"
  )
}

#' @export
print.judgr_ratings_summary <- function(x, ...) {
  write_wrapped(x$findings)
  titles <- c(
    conditions = "Conditions", tests = "Tests of conditions",
    weights = "Weights", carryover = "Tests of what the pull depends on",
    variances = "Variances", fit = "Fit"
  )
  for (name in names(titles)) {
    table <- x[[name]]
    if (is.null(table)) next
    if (name != "fit" && "p.value" %in% names(table)) {
      table$p.value <- ifelse(is.na(table$p.value), "", format_p(table$p.value))
    }
    writeLines(c("", titles[[name]]))
    print(as.data.frame(table), digits = 3, row.names = FALSE)
  }
  write_doubts(x$doubts)
  invisible(x)
}

#' The answer that a fit gives
#' @param fit A fit from `new_ratings_fit()`.
#' @return Character vector of paragraphs, with empty ones for blank lines.
#' @noRd
ratings_findings <- function(fit) {
  size <- ratings_size(fit$trials)
  c(
    paste0(
      model_summary(fit)$name, " fit to ", describe_size(size),
      if (size$n_missing > 0) {
        verb <- if (size$n_missing == 1) "is" else "are"
        paste0(" (", format_count(size$n_missing), " more ", verb, " missing)")
      }
    ),
    "",
    model_findings(fit)
  )
}

#' A model's `name`, the `next_steps` after it, its `objective`, any table of
#' `variances`, and further `tables`
#' @inheritParams ratings_findings
#' @noRd
model_summary <- function(fit) {
  UseMethod("model_summary")
}

#' @export
model_summary.i3_fit <- function(fit) {
  list(
    name = "I3", objective = "Squared error plus penalty",
    next_steps = "impressions() for the estimates, i3_validate() for how much
                  they help, plot(), report_text()."
  )
}

#' @export
model_summary.i3_mixed <- function(fit) {
  experiment <- !is.null(fit$conditions)
  list(
    name = "Mixed-model", objective = "Deviance",
    variances = variance_table(fit),
    tables = list(
      conditions = if (experiment) condition_effects(fit),
      tests = if (experiment) condition_tests(fit),
      carryover = if (!is.null(fit$carryover)) carryover_tests(fit)
    ),
    next_steps = if (experiment) {
      "condition_means(), condition_contrasts() and condition_tests() for the
       tables, plot(), report_text()."
    } else if ("taste" %in% fit$held) {
      "stimulus_norms() and raters() for the estimates, reliability(),
       norms_plan(), plot(), report_text()."
    } else {
      "impressions(), stimulus_norms() and raters() for the estimates,
       i3_validate() for how much each part helps, plot(), report_text()."
    }
  )
}

describe_size <- function(size) {
  paste(
    count_of(size$n_ratings, "rating"), "of",
    count_of(size$n_stimuli, "stimulus", "stimuli"), "by",
    count_of(size$n_participants, "participant")
  )
}

model_findings <- function(fit) {
  UseMethod("model_findings")
}

#' @export
model_findings.i3_fit <- function(fit) {
  if (is.null(fit$tuning)) {
    return(c(
      if (fit$h == 0) {
        "With h = 0 the impressions are plain means."
      } else {
        sentence("The settings were fixed at h = {fit$h} and ridge =
                  {fit$ridge}, so whether they help has not been tested.")
      },
      describe_pull(fit)
    ))
  }
  best <- best_candidate(fit$tuning)
  score <- sentence(
    "predicted later trials with {describe_reduction(best$reduction)} than plain
     means (SE {format_percent(best$se)})"
  )
  setting <- sentence("h = {best$h}, ridge = {best$ridge}")
  if (fit$h == 0) {
    return(c(
      "No sequential effect was found, so the impressions are plain means.",
      paste0("The best setting tried (", setting, ") ", score, ".")
    ))
  }
  c(
    paste0(
      if (beats_means(best) && is_beyond_drift(fit$trials)) {
        "A sequential effect was found. "
      },
      "In tuning, the best setting (", setting, ") ", score,
      ". The best of several settings tends to look better than it is."
    ),
    describe_pull(fit)
  )
}

#' @export
model_findings.i3_mixed <- function(fit) {
  test <- fit$evidence
  sd <- reported_sds(fit)
  names(sd) <- sub("_", " ", names(sd))
  sd <- c(sd, group_sds(fit))
  answers <- report_conditions(fit, report_style("plain"))
  c(
    if (length(answers) > 0) rbind(answers, ""),
    if (is.null(test)) {
      "With h = 0 the impressions are pooled, but not decontaminated."
    } else {
      paste0(
        if (test$p.value < 0.05) "A" else "No",
        " sequential effect was found (", describe_test(test), "). ",
        if (fit$h == 0) {
          "The impressions are pooled, but not decontaminated."
        } else {
          paste0("The fit reaches back ", count_of(fit$h, "trial"), ".")
        }
      )
    },
    describe_pull(fit), describe_family(fit), describe_terms(fit),
    if (is_averaged(fit)) {
      "Each participant's impressions keep the average level of their ratings
       (anchor = \"average\")."
    },
    if (!is.null(fit$susceptibility)) {
      sentence("The SD of participants' susceptibility to that pull is
                {format_fixed(fit$susceptibility$sd)} times its mean.")
    },
    paste0(
      "Standard deviations: ",
      toString(paste(names(sd), format_signif(sd))),
      ".",
      if (!"taste" %in% fit$held) {
        paste0(
          " Reliability of the impressions: ",
          format_fixed(glance(fit)$reliability), "."
        )
      }
    )
  )
}

describe_test <- function(test) {
  sprintf(
    "chi-squared %s on %d df, %s %s",
    format_fixed(test$statistic, 1), test$df,
    if (test$candidates > 1) "adjusted p" else "p", format_p(test$p.value)
  )
}

describe_family <- function(fit) {
  if (has_latent_scale(fit)) {
    sentence("The scale is {scale_name(fit)}. Effects, weights and standard
              deviations are latent, in points; impressions and norms are
              expected ratings.")
  }
}

describe_terms <- function(fit) {
  auto <- identical(fit$settings$allow_for, "auto")
  if (length(fit$terms) == 0) {
    return(if (length(fit$tried) > 0) {
      sentence("The data showed no clear need to allow for
                {.or {unname(term_names[fit$tried])}}.")
    })
  }
  details <- c(
    drift = paste(
      "over about", count_of(round(sum(fit$drift$trials)), "trial")
    ),
    runs = "a level for each",
    first_trial = paste0(
      "moved by ", format_signif(c(fit$first_trial, 0)[[1]], 2),
      if (length(fit$first_trial) > 1) {
        paste(", and a shift for each up to trial", length(fit$first_trial))
      }
    ),
    scale = paste("SD", format_fixed(sum(fit$scale$sd))),
    spread = if (!is.null(fit$spread) && needs_spread(fit$trials, fit$family)) {
      "by condition, since their sizes differ"
    } else {
      "by condition"
    },
    noise = paste("log SD", format_fixed(sum(fit$noise$sd))),
    shared_taste = count_of(length(fit$shared_taste$sd), "factor")
  )
  paste0(
    "Allowed for", if (auto) ", as the data suggest", ": ",
    toString(sprintf("%s (%s)", sub("_", " ", fit$terms), details[fit$terms])),
    "."
  )
}

describe_pull <- function(fit) {
  if (fit$h == 0) {
    return(NULL)
  }
  first <- format_fixed(fit$coefficients[c("rating_lag1", "impression_lag1")])
  paste0(
    "The previous trial's rating has a weight of ", first[[1]],
    " and its impression a weight of ", first[[2]], ". Impressions differ ",
    "from plain means by ", format_signif(mean_shift(fit)), " on average."
  )
}
