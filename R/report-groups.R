#' @export
report_text.judgr_groups <- function(fit, # nolint: object_name_linter.
                                     format = NULL, ...) {
  check_no_dots(...)
  style <- report_style(format)
  details <- group_details(fit)
  found <- describe_groups(fit, details, style)
  if (length(details$terms) == 1) found <- paragraph(found)
  new_report(report_group_methods(fit, details, style), found, style)
}

#' @export
describe_result.judgr_groups <- function(x) { # nolint: object_name_linter.
  describe_groups(x, group_details(x), report_style("plain"))
}

# What the second test is about, and what it measures.
group_words <- function(details) {
  if (details$scored) {
    list(ability = "Accuracy", score = "accuracy")
  } else if (details$has_truth) {
    list(ability = "Ability", score = "agreement with the group's own order")
  } else {
    list(ability = "Agreement", score = "agreement with the group's own order")
  }
}

report_group_methods <- function(table, details, style) {
  terms <- details$terms
  columns <- unique(unlist(lapply(terms, `[[`, "columns")))
  within <- Filter(function(column) isTRUE(terms[[column]]$within), columns)
  trends <- Filter(function(column) terms[[column]]$covariate, columns)
  ability <- group_words(details)$ability
  paragraph(
    sentence(
      "We tested whether the orderings depended on
       {report_list(style$label(columns))} in {report_software()}."
    ),
    if (length(trends) > 0) {
      sentence("For {report_list(style$label(trends))}, the tests were of a
                linear trend.")
    },
    if (details$cut) {
      "Longer lists were cut to the lengths of the other groups' lists."
    },
    if (length(terms) > 1) {
      "Each term was tested with all that did not contain it allowed for."
    },
    if (!all(is.na(table$p.value[table$term == "order"]))) {
      sentence(
        "The test of order compared the positions of the items with those that a
         Mallows model (Hemmer et al., 2010) gives at each participant's
         distance from the common order, with {format_count(details$times)}
         random sign flips of participants. Its statistic,
         {style$italic('T')}, is a score for all the items at once. The
         {style$italic('p')} values for
         single items were adjusted by the maximum statistic (Westfall & Young,
         1993)."
      )
    },
    paste(
      ability, "was the share of pairs that a participant ordered as in",
      if (details$scored) {
        "the true order."
      } else {
        "their own group's order, averaged over draws from its posterior."
      }
    ),
    paste(
      "It was tested with a variance that was robust to differences between",
      if (any(unlist(lapply(terms, `[[`, "over_tasks")))) {
        "participants and between tasks,"
      } else {
        "participants,"
      },
      "and approximate degrees of freedom (Satterthwaite, 1946)."
    ),
    sentence("The effect size \u03b5\u00b2 is the share of the variance that the
              groups explain, less what chance would."),
    if (length(within) > 0) {
      sentence("For {report_list(style$label(within))}, the comparison was
                within participants.")
    }
  )
}

#' The result of `compare_groups()` in sentences
#' @param table Tibble of the tests.
#' @param details List from `group_details()`.
#' @param style List from `report_style()`.
#' @return Character vector: for each term, its order and its ability.
#' @noRd
describe_groups <- function(table, details, style) {
  words <- group_words(details)
  found <- lapply(names(details$terms), function(name) {
    term <- details$terms[[name]]
    own <- function(x) x[x[["factor"]] %||% rep(name, nrow(x)) == name, ]
    test <- function(kind) own(table)[own(table)$term == kind, ]
    on <- report_list(style$label(term$columns))
    if (length(term$columns) > 1) on <- paste("the interaction of", on)
    if (term$covariate) on <- paste(on, "(as a linear trend)")
    way <- if (term$covariate && isTRUE(term$slope < 0)) -1 else 1
    c(
      if (is.na(test("order")$p.value)) {
        sentence("The groups by {on} ordered different items, so their orders
                  were not compared.")
      } else {
        paragraph(
          describe_moves(own(details$items), term, style),
          describe_group_test(test("order"), "The order", on, style)
        )
      },
      if (is.na(test("ability")$p.value)) {
        sentence("The groups by {on} were too small to compare their
                  {tolower(words$ability)}.")
      } else {
        paragraph(
          describe_accuracies(own(details$groups), term, words$score, style),
          describe_group_test(test("ability"), words$ability, on, style, way)
        )
      }
    )
  })
  unlist(if (length(found) > 1) lapply(found, paragraph) else found)
}

#' @param test Tibble of one row.
#' @param what,on Strings: what was tested, and against which term.
#' @param way Number: the sign of a t.
#' @noRd
describe_group_test <- function(test, what, on, style, way = 1) {
  den_df <- format_signif(round(test$den.df, 1), 7)
  statistic <- if (is.na(test$den.df)) {
    c("T", test$df, format_fixed(test$statistic))
  } else if (test$df == 1) {
    c("t", den_df, format_fixed(way * sqrt(test$statistic)))
  } else {
    c("F", toString(c(test$df, den_df)), format_fixed(test$statistic))
  }
  sprintf(
    "%s %s %s, %s(%s) = %s, %s %s, \u03b5\u00b2 = %s.", what,
    if (test$p.value < 0.05) "depended on" else "did not clearly depend on", on,
    style$italic(statistic[[1]]), statistic[[2]], statistic[[3]],
    style$italic("p"), format_p(test$p.value), format_unit(test$effect)
  )
}

describe_moves <- function(items, term, style, most = 6) {
  if (nrow(items) == 0) {
    return(NULL)
  }
  # With two groups, one's shift mirrors the other's.
  groups <- droplevels(items$group)
  if (nlevels(groups) == 2) items <- items[as.integer(groups) == 2, ]
  items <- items[items$p.adjusted < 0.05, ]
  shown <- utils::head(items[order(-abs(items$shift)), ], most)
  if (nrow(shown) == 0) {
    return(NULL)
  }
  moves <- sprintf(
    "%s%s came %s places %s for %s (adjusted %s %s)",
    report_quoted(shown$item, style),
    if (length(unique(items[["task"]])) > 0) {
      paste(" in", report_quoted(shown$task, style))
    } else {
      ""
    },
    format_fixed(abs(shown$shift), 1),
    ifelse(shown$shift > 0, "later", "earlier"),
    if (term$covariate) {
      paste("each standard deviation of", style$label(term$columns))
    } else {
      other <- if (nlevels(groups) == 2) levels(groups)[[1]] else "the others"
      paste(style$label(shown$group), "than for", style$label(other))
    },
    style$italic("p"), format_p(shown$p.adjusted)
  )
  more <- nrow(items) - nrow(shown)
  paste0(
    "On average, ",
    report_list(c(
      moves, if (more > 0) paste("there were", count_of(more, "smaller shift"))
    )),
    "."
  )
}

describe_accuracies <- function(groups, term, score, style) {
  if (term$covariate) {
    return(sentence(
      "Mean {score} changed by {format_unit(term$slope, 3)} for each standard
       deviation of {style$label(term$columns)}."
    ))
  }
  if (nrow(groups) > 8) {
    return(NULL)
  }
  labels <- style$label(groups$group)
  if (length(term$columns) > 1) labels <- paste0("(", labels, ")")
  paste0(
    "Mean ", score, " was ",
    report_list(paste(format_unit(groups$accuracy), "for", labels)), "."
  )
}
