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
  n_split <- sum(norms$split)
  doubted <- norms_doubts(fit)
  n_turned <- length(doubted$reversed_slip$participants)
  paragraph(
    report_extremes(fit, style, norms),
    if (inherits(fit, "i3_mixed") && !"saved_norms" %in% names(doubted)) {
      sentence("Each norm was the mean rating, moved toward the model's estimate
                as far as sampling error could explain their difference.")
    },
    if (n_turned > 0) {
      sentence("The ratings of {n_turned} participant{?s} who had reversed the
                scale were turned round for the norms alone.")
    },
    sentence(
      "Each stimulus was rated by
       {paste(format_count(unique(range(norms$n))), collapse = ' to ')}
       participants. The norms had {style$italic('M')} =
       {format_signif(mean(norms$norm))} and {style$italic('SD')} =
       {format_signif(stats::sd(norms$norm))}, with a median standard error of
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
    if (n_split > 0) {
      paste0(
        "Raters fell into two camps on ",
        count_of(n_split, "stimulus", "stimuli"), "."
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

# The stimuli that were rated highest and lowest.
report_extremes <- function(fit, style, norms = stimulus_norms(fit)) {
  if (!can_be_normed(fit$trials)) {
    return(NULL)
  }
  ends <- function(sign) {
    rows <- utils::head(order(sign * norms$norm), min(3, nrow(norms) %/% 2))
    labels <- style$label(short_labels(norms$stimulus[rows], 80))
    report_list(sprintf(
      "\u201c%s\u201d (%s)", labels, format_signif(norms$norm[rows])
    ))
  }
  paste0(
    "Ratings were highest for ", ends(-1), ", and lowest for ", ends(1), "."
  )
}
