#' @export
report_text.judgr_choices <- function(fit, # nolint: object_name_linter.
                                      format = NULL, ...) {
  check_no_dots(...)
  fit <- check_choices_fit(fit)
  check_converged(fit$converged, "Name fewer terms in {.arg allow_for}.")
  style <- report_style(format)
  kinds <- names(choices_doubts(fit))
  guessed <- sum(guessers(fit))
  reversed <- sum(reversed_judges(fit))
  new_report(report_choices_methods(fit), paragraph(
    describe_scale_ends(fit, style), describe_choice_reliability(fit, style),
    describe_choice_terms(fit, style),
    if (guessed > 0) {
      sentence("The choices of {count_of(guessed, 'participant')} were like
        guesses. They were kept, and counted for little.")
    },
    if (reversed > 0) {
      sentence("The choices of {count_of(reversed, 'participant')} went against
        the rest, and counted in reverse.")
    },
    if ("no_signal" %in% kinds) "The choices hardly told the items apart.",
    if ("no_error" %in% kinds) {
      "No choice went against one order, so the spacing is arbitrary."
    }
  ), style)
}

choices_extent <- function(fit) {
  summary <- glance(fit)
  kind <- c(pairs = "paired comparison", best_worst = "best-worst choice")
  paste(
    count_of(summary$nobs, kind[[fit$choices$kind]]), "of",
    count_of(summary$n_items, "item"), "by",
    count_of(summary$n_participants, "participant")
  )
}

choice_term_words <- c(
  discrimination = paste(
    "each participant's discrimination (how closely their choices followed the",
    "scores)"
  ),
  taste = "their own taste for each item", side = "a bias to one side",
  carryover = "carry-over from the last response"
)

report_choices_methods <- function(fit) {
  words <- choice_term_words[fit$terms]
  if (!"discrimination" %in% fit$terms) {
    words <- sub("^their", "each participant's", words)
  }
  paragraph(
    sentence(
      "We scaled {choices_extent(fit)} in {report_software()}, with Thurstone's
       (1927) model of normal errors. Scores were random effects, and so were
       drawn toward their mean as far as they were uncertain. An item with a
       higher score is chosen more often{if (fit$choices$kind == 'pairs') ''
       else ' as the best'}, and a difference of 1 is one
       standard deviation of the error in a comparison."
    ),
    if (tie_threshold(fit) > 0) {
      ties <- sum(fit$choices$shown$rank == 0, na.rm = TRUE) / 2
      paste0("A tie (", format_count(ties), " in all) was a small difference.")
    },
    if (n_sets(fit) > 1) {
      sentence("The items fell into {n_sets(fit)} sets that were never compared
        with each other, and each had its own scale.")
    },
    if (length(words) > 0) {
      sentence("The model allowed for {words}.")
    } else {
      "The model had no further terms."
    },
    if (identical(fit$settings$allow_for, "auto")) {
      sentence("A term was kept if it improved the likelihood at about the .01
        level or, for differences in discrimination, at the .05 level.")
    },
    paste0(
      "The posterior was approximated by expectation propagation ",
      "(Minka, 2001)",
      if (fit$loose) ", with belief propagation for its variances", "."
    )
  )
}

#' The ends of the scale, in a sentence
#' @param fit A `judgr_choices`.
#' @param style List from `report_style()`.
#' @noRd
describe_scale_ends <- function(fit, style) {
  scores <- item_scores(fit)
  spread <- sentence(
    "The scores had a standard deviation of
     {format_fixed(stats::sd(scores$score, na.rm = TRUE))}, and a median
     standard error of {format_fixed(stats::median(scores$se, TRUE))}."
  )
  if (n_sets(fit) > 1 || lacks_signal(fit)) {
    return(spread)
  }
  ends <- scores[c(1, sum(!is.na(scores$score))), ]
  ends <- sprintf(
    "%s, at %s, 95%% CI [%s, %s]", report_quoted(ends$item, style),
    format_fixed(ends$score), format_fixed(ends$lower), format_fixed(ends$upper)
  )
  sprintf("%s The highest was %s, and the lowest %s.", spread, ends[1], ends[2])
}

describe_choice_reliability <- function(fit, style) {
  found <- reliability(fit)
  paragraph(
    if (!is.na(found$estimate[[1]])) {
      sentence("Scores from random halves of the participants correlated at
        {style$italic('r')} = {format_unit(found$estimate[[1]])}, 95% CI
        [{format_unit(found$lower[[1]])}, {format_unit(found$upper[[1]])}], or
        {format_unit(found$estimate[[2]])} by the Spearman-Brown formula for all
        of them.")
    },
    sentence("Scale Separation Reliability, the share of the scores' variance
      that their standard errors do not account for, was
      {format_unit(found$estimate[[3]])}.")
  )
}

describe_choice_terms <- function(fit, style) {
  values <- choice_parameter_values(fit)
  words <- c(
    discrimination = sprintf(
      "Participants' discrimination had a mean of 1 and an %s of %s.",
      style$italic("SD"), format_fixed(values[["sd_discrimination"]])
    ),
    taste = sprintf(
      "Of the variance that the scores left, %s was participants' own taste.",
      format_percent(100 * values[["taste"]], 0)
    ),
    side = sprintf(
      "The bias to the left was %s, and its %s over participants %s.",
      describe_lean(fit$effects$side), style$italic("SD"),
      format_fixed(values[["sd_side"]])
    ),
    carryover = sprintf(
      "The bias to the side last chosen was %s.",
      describe_lean(fit$effects$carryover)
    )
  )
  unname(words[fit$terms])
}

describe_lean <- function(effect) {
  if (is.null(effect)) {
    return("none")
  }
  x <- c(effect$estimate, unlist(interval(effect$estimate, effect$se, 0.95)))
  x <- format_fixed(x)
  sprintf("%s, 95%% CI [%s, %s]", x[[1]], x[[2]], x[[3]])
}
