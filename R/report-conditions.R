#' Paragraphs on the conditions of a mixed fit, and on `carryover`
#' @param fit An `i3_mixed`.
#' @param style List from `report_style()`.
#' @param findings The result of `experiment_findings()`.
#' @noRd
report_conditions <- function(fit, style, findings = experiment_findings(fit)) {
  c(
    if (!is.null(findings)) report_effects(fit, findings, style),
    if (!is.null(fit$carryover)) {
      tests <- carryover_tests(fit)
      paragraph(sprintf(
        "The pull of the previous trial %s on %s, %s.",
        ifelse(tests$p.value < 0.05, "depended", "did not clearly depend"),
        term_words(tests$term, style), report_f(tests, style$italic)
      ))
    }
  )
}

# "group:time" reads "group × time".
term_words <- function(labels, style) {
  vapply(lapply(labels, str2lang), function(term) {
    paste(style$label(term_parts(term)), collapse = " \u00d7 ")
  }, character(1))
}

# The variables of a term, named as in a model frame. A name may hold a colon.
term_parts <- function(term) {
  if (rlang::is_call(term, ":")) {
    unlist(lapply(term[-1], term_parts))
  } else {
    if (is.symbol(term)) as.character(term) else deparse1(term)
  }
}

# Some terms in a list, with a whole factorial's interactions as one entry.
term_list <- function(labels, style) {
  parts <- lapply(lapply(labels, str2lang), term_parts)
  crossed <- unique(unlist(parts[lengths(parts) > 1]))
  inside <- vapply(parts, function(x) all(x %in% crossed), NA)
  if (length(crossed) == 0 || sum(inside) < 2^length(crossed) - 1) {
    return(report_list(term_words(labels, style)))
  }
  whole <- report_list(c(
    style$label(crossed),
    if (length(crossed) > 2) "all their interactions" else "their interaction"
  ))
  paste(c(whole, if (!all(inside)) {
    report_list(term_words(labels[!inside], style))
  }), collapse = ", as well as ")
}

#' The fixed effects and random slopes of an experiment, in sentences
#' @inheritParams report_conditions
#' @noRd
report_condition_terms <- function(fit, style) {
  labels <- fit$trials$codings$conditions$labels
  over <- c("participants", "stimuli", style$label(fit$settings$groups))
  slopes <- vapply(random_sides(fit$trials), function(side) {
    own <- sort(fit$conditions$slopes[[side]]$terms)
    if (length(own) == 0) {
      NA_character_
    } else if (length(own) == length(labels) && length(own) > 1) {
      "every fixed effect"
    } else {
      term_list(labels[own], style)
    }
  }, character(1))
  over <- split(over, in_order(slopes))
  c(
    paste0(
      "The fixed effect", if (length(labels) > 1) "s were " else " was ",
      term_list(labels, style), "."
    ),
    if (length(over) > 0) {
      paste0("There were random slopes ", paste(
        "over", vapply(over, report_list, ""), "for", names(over),
        collapse = "; and "
      ), ".")
    },
    if (has_fixed_stimuli(fit$trials)) {
      "Stimuli were taken as fixed, so the effects hold for them alone."
    }
  )
}

#' How an experiment's effects were estimated and tested, as a paragraph
#' @inheritParams report_conditions
#' @noRd
report_condition_tests <- function(fit, findings, style) {
  # A term that was not clear is told by its size alone, if that is one number.
  told <- vctrs::vec_rbind(!!!Map(function(rows, found) {
    rows[found | nrow(rows) == 1, ]
  }, findings$contrasts, findings$found))
  several <- length(fit$trials$codings$conditions$labels) > 1
  paragraph(
    paste0(
      "Each effect was ",
      if (several) "averaged over the other conditions and ",
      "tested with Satterthwaite's (1946) degrees of freedom, at the .05 level."
    ),
    if (!is.null(fit$fixed$scatters)) {
      sentence("The model left out most correlations among its random effects,
        so standard errors were corrected for them, by a sandwich estimator
        that was shrunk toward the model.")
    },
    "Means are the model's expected ratings, over participants and stimuli.",
    if (!all(is.na(told$from))) {
      sentence("The effect size {style$italic('d')} is {style$italic('b')} over
        the standard deviation of all the random effects and error.")
    },
    if ("simple" %in% told$type) {
      "An interaction was followed by its simple effects."
    },
    if (!all(is.na(told$p.adjusted))) {
      sentence("The {style$italic('p')} values of pairs among three or more
        levels were adjusted by Holm's (1979) method. Nothing else was corrected
        for the number of tests.")
    } else if (several) {
      "No correction was made for the number of tests."
    }
  )
}

report_f <- function(tests, italic) {
  ifelse(
    is.finite(tests$df2),
    sprintf(
      "%s(%s, %s) = %s, %s %s", italic("F"), format_df(tests$df1),
      format_df(tests$df2), format_fixed(tests$statistic), italic("p"),
      format_p(tests$p.value)
    ),
    sprintf(
      "\u03c7\u00b2(%s) = %s, %s %s", format_df(tests$df1),
      format_fixed(tests$statistic * tests$df1), italic("p"),
      format_p(tests$p.value)
    )
  )
}

#' @export
report_text.i3_dimensions <- function(fit, # nolint: object_name_linter.
                                      format = NULL, ...) {
  style <- report_style(format)
  reports <- lapply(named_fits(fit), report_text, style$format, ...)
  labels <- style$label(names(reports))
  part <- function(name) {
    paste0(style$italic(labels), ". ", vapply(reports, `[[`, "", name))
  }
  new_report(
    c(
      sentence("Each of the {length(labels)} rating scale{?s} was analysed
                separately, with no correction for their number."),
      part("methods")
    ),
    part("results"), style
  )
}
