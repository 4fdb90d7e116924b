#' Methods and results for the conditions of a mixed fit, and for `carryover`
#' @param fit An `i3_mixed`.
#' @param style List from `report_style()`.
#' @inherit report_i3 return
#' @noRd
report_conditions <- function(fit, style) {
  experiment <- !is.null(fit$conditions)
  moderated <- !is.null(fit$carryover)
  list(
    methods = c(
      if (experiment) report_condition_methods(fit, style),
      if (moderated) {
        sentence("The weights of the previous trial could depend on
                  {term_words(fit$trials$codings$carryover$labels, style)}.")
      }
    ),
    results = c(
      if (experiment) report_condition_results(fit, style),
      if (moderated) {
        tests <- carryover_tests(fit)
        sprintf(
          "The pull of the previous trial %s on %s, %s.",
          ifelse(tests$p.value < 0.05, "depended", "did not clearly depend"),
          term_words(tests$term, style), report_f(tests, style$italic)
        )
      }
    )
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

report_condition_methods <- function(fit, style) {
  labels <- fit$trials$codings$conditions$labels
  over <- c("participants", "stimuli", style$label(fit$settings$groups))
  names(over) <- random_sides(fit$trials)
  slopes <- unlist(lapply(names(over), function(side) {
    terms <- term_words(labels[fit$conditions$slopes[[side]]$terms], style)
    if (length(terms) > 0) sentence("over {over[[side]]} for {terms}")
  }))
  n_context <- sum(left_out(fit$trials) & !is.na(given_ratings(fit$trials)))
  c(
    paste0(
      sentence("Impressions had fixed effects of {term_words(labels, style)}"),
      if (length(slopes) > 0) {
        paste0(", with random slopes ", paste(slopes, collapse = "; "))
      },
      "."
    ),
    sentence("These effects were tested with Satterthwaite's (1946) degrees of
              freedom."),
    if (!is.null(fit$fixed$scatters)) {
      sentence("Their standard errors allowed for covariances among the random
                effects beyond those that the model estimated, by a sandwich
                estimator that was shrunk toward the model.")
    },
    if (has_fixed_stimuli(fit$trials)) {
      "Stimuli were taken as fixed, so these effects hold for them alone."
    },
    if (n_context > 0) {
      paste(
        "Another", count_of(n_context, "rating"),
        if (any(fit$settings$h > 0)) {
          "served only as context."
        } else {
          "went unused."
        }
      )
    }
  )
}

report_f <- function(tests, italic) {
  df <- function(x) sub("[.]0$", "", format_fixed(x, 1))
  ifelse(
    is.finite(tests$df2),
    sprintf(
      "%s(%s, %s) = %s, %s %s", italic("F"), df(tests$df1), df(tests$df2),
      format_fixed(tests$statistic), italic("p"), format_p(tests$p.value)
    ),
    sprintf(
      "\u03c7\u00b2(%s) = %s, %s %s", df(tests$df1),
      format_fixed(tests$statistic * tests$df1), italic("p"),
      format_p(tests$p.value)
    )
  )
}

#' A sentence for each term: its test and, if it is one number, its size
#' @inheritParams report_conditions
#' @noRd
report_condition_results <- function(fit, style) {
  tests <- condition_tests(fit)
  sizes <- term_sizes(fit)
  vapply(seq_len(nrow(tests)), function(k) {
    interaction <- rlang::is_call(str2lang(tests$term[[k]]), ":")
    found <- tests$p.value[[k]] < 0.05
    term <- term_words(tests$term[[k]], style)
    test <- paste0(
      if (found) "an " else "no clear ",
      if (interaction) "interaction of " else "effect of ",
      term, ", ", report_f(tests[k, ], style$italic)
    )
    if (is.null(sizes[[k]])) {
      return(paste0("There was ", test, "."))
    }
    size <- report_size(sizes[[k]], term, points_word(fit), style)
    if (found) {
      paste0("Ratings were ", size, ". This was ", test, ".")
    } else {
      paste0("There was ", test, ": ratings were ", size, ".")
    }
  }, character(1))
}

# The interval and d are those of the difference as it is worded, so positive.
report_size <- function(size, term, points, style) {
  digits <- max(2, 1 - floor(log10(size$std.error)))
  way <- if (size$estimate < 0) -1 else 1
  number <- function(x) format_fixed(way * x, digits)
  direction <- function(x) if (x < 0) "lower" else "higher"
  ends <- c(size$conf.low, size$conf.high)
  levels <- paste0("\u201c", style$label(size$levels), "\u201d")
  paste0(
    number(size$estimate), " ", points, " ", direction(way),
    if (is.null(size$levels)) {
      paste(" for each unit of", term)
    } else {
      paste(" with", term, levels[[2]], "than with", levels[[1]])
    },
    ", 95% CI [", toString(number(ends[order(way * ends)])), "], ",
    style$italic("d"), " = ", format_fixed(way * size$d),
    " (the raw ratings were ", format_fixed(abs(size$baseline), digits),
    " points ", direction(size$baseline), ")"
  )
}

#' The size of each main effect that is one number, as its test sees it
#'
#' That is the difference between a factor's two levels, or the slope of a
#' covariate, averaged over the other terms. With interactions, a coefficient is
#' not that.
#'
#' @inheritParams report_conditions
#' @return List over terms: `NULL`, or a row of `effect_table()` as a list, with
#'   any `levels`.
#' @noRd
term_sizes <- function(fit) {
  coding <- fit$trials$codings$conditions
  lapply(seq_along(coding$labels), function(k) {
    column <- which(coding$term == k)
    if (length(column) > 1 || attr(coding$terms, "order")[[k]] > 1) {
      return(NULL)
    }
    contrast <- c(0, (coding$term == k) / coding$unit)
    label <- term_parts(str2lang(coding$labels[[k]]))
    logical <- identical(attr(coding$terms, "dataClasses")[[label]], "logical")
    c(
      effect_table(fit, rbind(contrast), 0.95),
      list(
        levels = if (logical) c("FALSE", "TRUE") else coding$xlevels[[label]]
      )
    )
  })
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
