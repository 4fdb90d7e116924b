# The results of an experiment: its means, and then each term in words.

# Beyond this many contrasts of one term, text sums them up.
most_worded <- 6L

#' What an experiment found
#' @param fit An `i3_mixed`.
#' @return `NULL` without conditions. Otherwise a list: the `tests`; whether
#'   each term was `found`; and the `design` and each term's `contrasts`.
#' @noRd
experiment_findings <- function(fit) {
  if (is.null(fit$conditions)) {
    return(NULL)
  }
  tests <- condition_tests(fit)
  # A saved fit may lack a function of its formula, and still has its tests.
  design <- tryCatch(condition_design(fit), judgr_error_formula = \(e) NULL)
  list(
    tests = tests, found = tests$p.value < 0.05, design = design,
    contrasts = lapply(seq_along(design$columns), \(term) {
      term_contrasts(fit, design, term)
    })
  )
}

#' Paragraphs on the cells and main effects, and on the interactions
#' @param fit An `i3_mixed` with conditions.
#' @param findings List from `experiment_findings()`.
#' @param style List from `report_style()`.
#' @noRd
report_effects <- function(fit, findings, style) {
  tests <- findings$tests
  found <- findings$found
  design <- findings$design
  crossed <- attr(fit$trials$codings$conditions$terms, "order") > 1
  nested <- nested_words(fit$trials$codings$conditions, style)
  said <- sprintf(
    "There was %s %s of %s, %s", ifelse(found, "an", "no clear"),
    ifelse(crossed & is.na(nested), "interaction", "effect"),
    ifelse(is.na(nested), term_words(tests$term, style), nested),
    report_f(tests, style$italic)
  )
  if (is.null(design)) {
    return(paragraph(paste0(said, ".")))
  }
  words <- effect_words(design, rating_decimals(fit), style)
  said <- paste0(said, vapply(seq_along(said), function(term) {
    describe <- if (crossed[[term]]) interaction_words else main_effect_words
    describe(fit, findings, term, words)
  }, character(1)))
  paragraphs <- c(
    paragraph(report_cells(fit, design, words), said[!crossed]),
    said[crossed & found], paragraph(said[crossed & !found])
  )
  paragraphs[nzchar(paragraphs)]
}

# "a within b" for each term whose test also holds an effect that the formula
# leaves out, as that of b/a holds a's; otherwise `NA`.
nested_words <- function(coding, style) {
  used <- attr(coding$terms, "factors")
  names <- term_words(rownames(used), style)
  factors <- grepl("^(fa|ch|lo|or)", attr(coding$terms, "dataClasses"))
  unname(apply(used, 2, function(codes) {
    outer <- codes == 2 & factors
    if (!any(outer) || all(outer[codes > 0])) {
      return(NA_character_)
    }
    paste(
      paste(names[codes > 0 & !outer], collapse = " \u00d7 "), "within",
      report_list(names[outer])
    )
  }))
}

#' Functions that word an experiment's numbers and levels
#' @param design List from `condition_design()`.
#' @param decimals Whole number from `rating_decimals()`.
#' @inheritParams report_effects
#' @return `style`, with `mean(x)`, `size(rows)`, `test(rows)`, `level(name,
#'   text, named)`, `slope(rows, found)` and `cell(at)`.
#' @noRd
effect_words <- function(design, decimals, style) {
  italic <- style$italic
  level <- function(name, text, named = FALSE) {
    values <- design$variables[[name]]$values
    words <- is.factor(values) || is.character(values)
    if (!words || all(grepl("^([0-9.-]+|TRUE|FALSE)$", text))) {
      return(paste(style$label(name), "=", style$label(text)))
    }
    quoted <- report_quoted(text, style)
    # A level such as "yes" may be another variable's too.
    others <- design$variables[names(design$variables) != name]
    named <- named || any(text %in% unlist(lapply(others, value_text)))
    if (named) paste(style$label(name), quoted) else quoted
  }
  c(style, list(
    level = level, mean = function(x) format_fixed(x, decimals),
    slope = function(rows, found) slope_words(rows, found, design, style),
    cell = function(at) {
      report_list(unlist(Map(function(name, k) {
        texts <- value_text(design$variables[[name]])[k]
        paste(level(name, texts, TRUE), collapse = " or ")
      }, names(at), at)))
    },
    size = function(rows) {
      digits <- estimate_decimals(decimals, rows$std.error)
      shown <- function(column) format_fixed(rows[[column]], digits)
      sprintf(
        "%s = %s, 95%% CI [%s, %s]", italic("b"), shown("estimate"),
        shown("conf.low"), shown("conf.high")
      )
    },
    test = function(rows) {
      sprintf(
        "%s(%s) = %s, %s%s %s", italic("t"), format_df(rows$df),
        format_fixed(rows$statistic),
        ifelse(is.na(rows$p.adjusted), "", "adjusted "), italic("p"),
        format_p(contrast_p(rows))
      )
    }
  ))
}

contrast_p <- function(rows) {
  ifelse(is.na(rows$p.adjusted), rows$p.value, rows$p.adjusted)
}

# The lowest and highest cell, and how to read the numbers that follow.
report_cells <- function(fit, design, words) {
  means <- mean_table(fit, design, design$shown)
  empty <- sum(means$n %in% 0)
  means <- means[!means$n %in% 0, ]
  end <- function(sign) {
    row <- means[which.max(sign * means$estimate), ]
    paste(words$mean(row$estimate), "for", words$cell(unlist(row$cell)))
  }
  gap <- abs(means$estimate - means$baseline)
  c(
    if (length(design$shown) > 1) {
      paste0("Mean ratings ran from ", end(-1), ", to ", end(1), ".")
    },
    if (empty > 0) {
      sentence("Of the {empty + nrow(means)} combinations of conditions, {empty}
        had no ratings. Any average over those rests on the model's estimates
        for them.")
    },
    if (any(gap > 2 * means$std.error, na.rm = TRUE)) {
      sentence("The estimated means differed from the raw ones by up to
        {words$mean(max(gap))}. They compare conditions on the same stimuli,
        participants and covariates, and have no interaction or curve that the
        model lacks.")
    },
    if (has_latent_scale(fit)) {
      sentence("Means ({words$italic('M')}) are in the points of the rating
        scale. Effects ({words$italic('b')}) are on the latent scale, so they
        are not differences of those means.")
    }
  )
}

#' What follows a main effect's test, to the end of its last sentence
#' @param term Whole number.
#' @param words List from `effect_words()`.
#' @inheritParams report_effects
#' @noRd
main_effect_words <- function(fit, findings, term, words) {
  design <- findings$design
  found <- findings$found[[term]]
  rows <- findings$contrasts[[term]]
  column <- design$columns[[term]]
  name <- design$owner[[column]]
  own <- vapply(design$columns, \(x) all(design$owner[x] == name), NA)
  # A curve is told by its means, after the last of its terms.
  curve <- (nrow(rows) == 0 || sum(own) > 1) && term == max(which(own))
  paste0(
    if (nrow(rows) == 1) {
      paste0(
        ": ", change_words(rows, found, words), ", ", words$size(rows),
        if (!is.na(rows$from)) {
          paste0(", ", words$italic("d"), " = ", format_fixed(rows$d))
        }
      )
    },
    ".",
    if (any(lengths(rows$at) > 0)) {
      paste0(
        " It was measured for ", words$cell(rows$at[[1]]),
        ", where all its levels were run."
      )
    },
    if (nrow(rows) == 0) trend_words(fit, design, column, words),
    if (curve || nrow(rows) > 1) level_mean_words(fit, design, name, words),
    if (found && nrow(rows) > 1) pair_words(rows, words)
  )
}

#' "ratings were higher for ...", for each row of `term_contrasts()`
#' @param rows Tibble.
#' @param found Logical vector over its rows.
#' @inheritParams main_effect_words
#' @noRd
change_words <- function(rows, found, words) {
  if (anyNA(rows$from)) {
    return(words$slope(rows, found))
  }
  up <- rows$estimate > 0
  with_mean <- function(text, mean) {
    sprintf(
      "%s (%s = %s)", words$level(rows$effect[[1]], text), words$italic("M"),
      words$mean(mean)
    )
  }
  # A more varied condition can have the lower ratings, and yet the higher mean.
  against <- up != (rows$mean_to > rows$mean_from)
  sprintf(
    ifelse(found, paste0(
      ifelse(against, "typical ratings, though not their mean,", "ratings"),
      " were ", ifelse(up, "higher", "lower"), " for %s than for %s"
    ), "%s and %s did not clearly differ"),
    with_mean(rows$to, rows$mean_to), with_mean(rows$from, rows$mean_from)
  )
}

# The same for a covariate. One part of a curve, such as x beside I(x^2), cannot
# move by itself, so its sign does not say which way the ratings went.
slope_words <- function(rows, found, design, style) {
  column <- rows$effect[[1]]
  name <- design$owner[[column]]
  way <- function(up, down, unclear) {
    ifelse(found, ifelse(rows$estimate > 0, up, down), unclear)
  }
  if (sum(design$owner == name) == 1) {
    return(paste(
      "ratings", way("rose", "fell", "did not clearly change"),
      "with each unit of", style$label(column)
    ))
  }
  paste0(
    "the weight of ", style$label(column), " in the curve",
    if (name %in% names(design$coding$origins)) {
      paste(" around the mean of", style$label(name))
    },
    " was ", way("positive", "negative", "not clear")
  )
}

level_mean_words <- function(fit, design, name, words) {
  means <- marginal_means(fit, design, name)$estimate
  each <- paste(
    words$mean(means), "for",
    words$level(name, value_text(design$variables[[name]]))
  )
  if (length(means) > most_shown_values) {
    ends <- each[c(which.min(means), which.max(means))]
    return(sprintf(" The means ran from %s to %s.", ends[[1]], ends[[2]]))
  }
  paste0(" The means were ", report_list(each), ".")
}

# Which pairs of a factor's levels differ.
pair_words <- function(rows, words) {
  clear <- contrast_p(rows) < 0.05
  if (!any(clear) || sum(clear) > most_worded) {
    return(sprintf(
      " Of the %d pairs of means, %s differed clearly after correction.",
      nrow(rows), if (any(clear)) sum(clear) else "none"
    ))
  }
  rows <- rows[clear, ]
  said <- change_words(rows, clear[clear], words)
  paste0(
    paste0(
      " ", sub("^(.)", "\\U\\1", said, perl = TRUE),
      ", ", words$size(rows), ", ", words$test(rows), ".", collapse = ""
    ),
    if (!all(clear)) " No other pair differed clearly."
  )
}

#' What follows an interaction's test: its size and, if it was clear, its
#' simple effects
#' @inheritParams main_effect_words
#' @noRd
interaction_words <- function(fit, findings, term, words) {
  rows <- findings$contrasts[[term]]
  whole <- rows[rows$type == "interaction", ]
  size <- paste0(if (nrow(whole) > 0) paste(",", words$size(whole)), "")
  rows <- rows[rows$type == "simple", ]
  if (!findings$found[[term]] || nrow(rows) == 0) {
    return(paste0(size, "."))
  }
  where <- vapply(rows$at, words$cell, "")
  clear <- contrast_p(rows) < 0.05
  nested <- !is.na(nested_words(findings$design$coding, words)[[term]])
  shape <- if (!nested && anyNA(rows$p.adjusted)) {
    paste0(
      ": ", if (has_latent_scale(fit)) "on the latent scale, ",
      "the effect of ", words$label(rows$effect[[1]]), " ",
      shape_words(rows$estimate, clear, where)
    )
  }
  each <- sprintf(
    "For %s, %s, %s, %s.", where, change_words(rows, clear, words),
    words$size(rows), words$test(rows)
  )
  if (nrow(rows) > most_worded) {
    each <- c(
      sprintf(
        "Of its %d simple effects, %d were clear, and these were the extremes.",
        nrow(rows), sum(clear)
      ),
      each[c(which.min(rows$estimate), which.max(rows$estimate))]
    )
  }
  paragraph(paste0(size, shape, "."), each)
}

# How some simple effects differ. `where` says what each is for.
shape_words <- function(estimate, clear, where) {
  ends <- where[c(which.max(abs(estimate)), which.min(abs(estimate)))]
  if (length(unique(sign(estimate[clear]))) > 1) {
    "changed direction"
  } else if (length(estimate) == 2) {
    paste("was stronger for", ends[[1]], "than for", ends[[2]])
  } else {
    paste0("was strongest for ", ends[[1]], ", and weakest for ", ends[[2]])
  }
}

# The trends of an orthogonal polynomial, or `NULL` for any other column.
trend_words <- function(fit, design, column, words) {
  x <- design$frame[[column]]
  if (!grepl("^(stats::)?poly[(]", column) || grepl("raw = T", column) ||
    !ncol(x) %in% 2:3) {
    return(NULL)
  }
  given <- vctrs::new_data_frame(n = ncol(x) + 1L)
  given[[column]] <- rbind(0, diag(ncol(x)))
  steps <- cbind(-1, diag(ncol(x))) %*% averaged_rows(design, given)
  rows <- contrast_table(fit, cbind(0, steps %*% design$coding$basis), 0.95)
  rows$p.adjusted <- NA
  way <- ifelse(rows$estimate > 0, "positive", "negative")
  paste0(
    " The ", c("linear", "quadratic", "cubic")[seq_along(way)], " trend was ",
    ifelse(rows$p.value < 0.05, way, "not clear"), ", ", words$test(rows), ".",
    collapse = ""
  )
}
