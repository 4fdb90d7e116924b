#' A paragraph on the norms, if the study has any
#' @inheritParams report_conditions
#' @noRd
report_norms <- function(fit, style) {
  if (!can_be_normed(fit$trials)) {
    return(NULL)
  }
  norms <- stimulus_norms(fit)
  icc <- cell_intraclass(fit$trials$rating, fit$trials, 0.95)
  with_interval <- function(measure) {
    ends <- format_unit(
      icc[measure, ], if (icc[measure, "upper"] > 0.99) 3 else 2
    )
    sprintf("%s, 95%% CI [%s, %s]", ends[[1]], ends[[2]], ends[[3]])
  }
  split <- norms$stimulus[norms$split]
  doubted <- norms_doubts(fit)
  paragraph(
    report_extremes(fit, style, norms),
    sentence(
      "Each stimulus was rated by
       {paste(format_count(unique(range(norms$n))), collapse = ' to ')}
       participants. The norms had {style$italic('M')} =
       {format_fixed(mean(norms$norm), rating_decimals(fit))} and
       {style$italic('SD')} =
       {format_fixed(stats::sd(norms$norm), rating_decimals(fit))}, with a
       median standard error of
       {format_signif(stats::median(norms$se), 2)}."
    ),
    paste0(
      "The intraclass correlation of the raw ratings",
      if (!is.null(doubted$disjoint)) " within sets of stimuli",
      " (two-way, consistency; McGraw & Wong, 1996) was ",
      with_interval("consistency_single"), ", for one rater",
      if (icc["consistency_single", "estimate"] > 0) {
        paste0(", and ", with_interval("consistency_mean"), ", for the mean.")
      } else {
        ", so the raters showed no agreement."
      }
    ),
    if (length(split) > 0) {
      paste0(
        "Raters fell into two camps on ",
        count_of(length(split), "stimulus", "stimuli"),
        if (length(split) <= 3) {
          paste0(" (", report_list(report_quoted(split, style)), ")")
        },
        ", so that the norm lay between two clusters of ratings."
      )
    },
    if (any(c("disjoint", "lists") %in% names(doubted))) {
      sentence(
        "Groups of participants rated different sets of stimuli. Their norms are
         on one scale if participants were assigned to the sets at random."
      )
    }
  )
}

# How a mixed fit made its norms, as a paragraph, or `NULL` if it has none.
report_norm_methods <- function(fit) {
  if (!can_be_normed(fit$trials)) {
    return(NULL)
  }
  doubted <- norms_doubts(fit)
  if ("saved_norms" %in% names(doubted)) {
    return(NULL)
  }
  turned <- length(doubted$reversed_slip$participants)
  contrary <- length(doubted$reversed_camp$participants)
  paragraph(
    sentence("Each norm was the mean rating, moved toward the model's estimate
              as far as sampling error could explain their difference."),
    if (turned > 0) {
      sentence("The ratings of {turned} participant{?s} who had reversed the
                scale were turned round for the norms alone.")
    },
    if (contrary > 0) {
      sentence("The ratings of {contrary} participant{?s} ran the other way from
                the rest, and were counted as they were given.")
    }
  )
}

# The stimuli that were rated highest and lowest.
report_extremes <- function(fit, style, norms = stimulus_norms(fit)) {
  if (!can_be_normed(fit$trials)) {
    return(NULL)
  }
  decimals <- rating_decimals(fit)
  ends <- function(sign) {
    rows <- utils::head(order(sign * norms$norm), min(3, nrow(norms) %/% 2))
    labels <- style$label(short_labels(norms$stimulus[rows], 80))
    report_list(sprintf(
      "\u201c%s\u201d (%s)", labels,
      format_fixed(norms$norm[rows], decimals)
    ))
  }
  paste0(
    "Ratings were highest for ", ends(-1), ", and lowest for ", ends(1), "."
  )
}
