#' Print and summarise a fit to orderings
#'
#' `print()` gives the order, any doubt about it, and what to call next.
#' `summary()` adds the tables behind it.
#'
#' For more than six tasks, `print()` sums them up, shows the first few orders,
#' and gives each kind of doubt once. `tidy(fit, "tasks")` has them all.
#'
#' With `shared_error = 0`, or with camps, the orderings are taken as
#' preferences. Both then speak of agreement, and show no figures for a truth.
#'
#' @param x,object A fit from [mallows_fit()].
#' @param ... Not used.
#' @return `print()` returns the fit, invisibly. `summary()` gives a list with
#'   the tibbles `consensus`, `parameters` and `fit`, with the sentences of its
#'   `heading` and `doubts`, and with the flag `has_truth`.
#' @examples
#' set.seed(1)
#' summary(mallows_fit(sim_events[sim_events$task == "clay", ]))
#' @export
print.mallows_fit <- function(x, ...) {
  x <- check_mallows_fit(x)
  write_wrapped(c(mallows_heading(x), ""))
  if (n_tasks(by_camp(x)) == 1) write_order(x) else write_orders(x)
  doubts <- doubt_messages(mallows_doubts(x))
  write_doubts(
    if (has_many_tasks(x)) one_of_each_kind(doubts) else first_doubts(doubts)
  )
  write_wrapped(c("", describe_next(x)))
  invisible(x)
}

describe_next <- function(fit) {
  paragraph(
    "Next:", if (has_many_tasks(fit)) 'tidy(fit, "tasks") for a row on each,',
    "consensus() for the order,",
    if (has_camps(fit)) {
      "camps() for who is in which,"
    } else {
      paste0("abilities() for ", mallows_words(fit)$abilities, ",")
    },
    "precedence() for pairs of items, plot(), report_text()."
  )
}

#' @rdname print.mallows_fit
#' @export
summary.mallows_fit <- function(object, ...) {
  object <- check_mallows_fit(object)
  check_no_dots(...)
  structure(
    list(
      heading = mallows_heading(object), consensus = consensus(object),
      parameters = by_task(object, parameter_table, 0.95),
      fit = glance(object), doubts = doubt_messages(mallows_doubts(object)),
      has_truth = has_truth(object)
    ),
    class = "judgr_mallows_summary"
  )
}

#' @export
print.judgr_mallows_summary <- function(x, ...) {
  write_wrapped(x$heading)
  tables <- list(
    Order = x$consensus[names(x$consensus) != "p_order"],
    Parameters = x$parameters, Fit = x$fit
  )
  tables$Order$item <- short_labels(tables$Order$item, 32)
  if (isFALSE(x$has_truth)) {
    tables <- lapply(tables, function(table) {
      table[!grepl("^(truth_|shared_error$)", names(table))]
    })
  }
  for (name in names(Filter(nrow, tables))) {
    writeLines(c("", name))
    print(as.data.frame(tables[[name]]), digits = 3, row.names = FALSE)
  }
  write_doubts(c(attr(x$consensus, "notes"), x$doubts))
  invisible(x)
}

first_doubts <- function(doubts, most = 8) {
  if (length(doubts) <= most) {
    return(doubts)
  }
  # Those that warned come first.
  sorted <- doubts[order(names(doubts) %in% quiet_mallows_doubts)]
  rest <- paste("summary() lists", length(doubts) - most, "more.")
  c(sorted[seq_len(most)], rest)
}

#' The first doubt of each kind, with a count of the others
#' @param doubts Character vector from `doubt_messages()`.
#' @noRd
one_of_each_kind <- function(doubts) {
  kinds <- unique(names(doubts))
  kinds <- kinds[order(kinds %in% quiet_mallows_doubts)]
  vapply(kinds, function(kind) {
    found <- doubts[names(doubts) == kind]
    paragraph(found[[1]], if (length(found) > 1) {
      sentence("doubts() lists {length(found) - 1} more of this kind.")
    })
  }, character(1))
}

#' A count that may differ between tasks: "1 item", or "10 to 12 items"
#' @param fit A `mallows_fit`.
#' @param count Function from a task to a number.
#' @param ... Passed to `count_of()`.
#' @noRd
count_over_tasks <- function(fit, count, ...) {
  ends <- range(vapply(fit$tasks, count, numeric(1)))
  paste0(
    if (ends[[1]] < ends[[2]]) paste(format_count(ends[[1]]), "to "),
    count_of(ends[[2]], ...)
  )
}

count_items <- function(fit) {
  count_over_tasks(fit, function(task) length(task$items), "item")
}

count_people <- function(fit, group, ...) {
  count_over_tasks(fit, function(task) sum(task[[group]]$count), ...)
}

mallows_heading <- function(fit) {
  words <- mallows_words(fit)
  paste0(
    "Mallows fit to ",
    if (length(fit$tasks) > 1) paste(length(fit$tasks), "tasks, each with "),
    count_items(fit), " ordered by ",
    count_people(fit, "witnesses", words$person, words$people),
    if (!is.null(fit$prior)) {
      size <- count_people(fit, "prior", "person", "people")
      paste(" and a prior group of", size)
    },
    if (fit$settings$ability == "shared") {
      paste(", with one shared", words$theta)
    }
  )
}

# Shares of draws: 0 and 1 would claim more than a sample can show.
format_share <- function(p) {
  text <- format_percent(100 * p, 0)
  text[p < 0.01] <- "under 1%"
  text[p > 0.99] <- "over 99%"
  text
}

write_order <- function(fit, most = 20) {
  task <- fit$tasks[[1]]
  table <- consensus_table(task)
  shown <- utils::head(table, most)
  column <- function(title, lower, upper) {
    format(c(title, ifelse(lower == upper, lower, paste(lower, "to", upper))))
  }
  columns <- list(
    format(c("Position", shown$position), justify = "right"),
    format(c("Item", short_labels(shown$item, 36))),
    if (has_truth(fit)) {
      column("Truth (95%)", shown$truth_lower, shown$truth_upper)
    },
    column("Consensus (95%)", shown$lower, shown$upper)
  )
  writeLines(trimws(
    do.call(paste, c(Filter(length, columns), sep = "  ")), "right"
  ))
  if (nrow(table) > most) say("... and {nrow(table) - most} more item{?s}.")
  write_wrapped(c(
    "", describe_certainty(glance_task(task), has_truth(fit)),
    describe_sharing(fit), describe_ties(table, in_task(fit$task_labels)),
    describe_resampling(fit), describe_mixing(task$diagnostics)
  ))
}

# The orders of several tasks or camps, a line for each.
write_orders <- function(fit, most = if (has_many_tasks(fit)) 3 else 12) {
  if (has_many_tasks(fit)) {
    overview <- report_over_tasks(task_table(fit), has_truth(fit))
    write_wrapped(c(paragraph(overview), ""))
  }
  parts <- camps_as_tasks(fit)
  size <- n_tasks(parts)
  for (k in seq_len(min(size, most))) {
    write_wrapped(
      order_in_brief(parts$tasks[[k]], parts$task_labels[k], has_truth(fit))
    )
  }
  kind <- if (has_camps(fit)) "more camp" else "more task"
  if (size > most) say(paste0("... and ", count_of(size - most, kind), "."))
  checks <- vctrs::vec_rbind(!!!lapply(fit$tasks, `[[`, "diagnostics"))
  write_wrapped(c(
    "", if (has_camps(fit)) describe_choice(fit) else describe_sharing(fit),
    describe_resampling(fit), describe_mixing(checks)
  ))
}

describe_certainty <- function(facts, truth) {
  if (!truth) {
    return(sentence(
      "This whole order has a probability of {format_share(facts$p_order)} of
       being the consensus, and is about {format_fixed(facts$expected_swaps, 1)}
       swaps from it."
    ))
  }
  sentence(
    "Expect this order to be {format_fixed(facts$truth_swaps, 1)} swaps from the
     truth, against {choose(facts$n_items, 2) / 2} for a guess. The probability
     that all of it is right is {format_share(facts$truth_p_order)}."
  )
}

describe_sharing <- function(fit) {
  shared_error <- fit_settings(fit)$shared_error
  if (shared_error == 0) {
    return("With `shared_error = 0` the orderings are taken as preferences:
            these figures describe what such people agree on.")
  }
  sentence(
    "Figures for the truth take witnesses to share {format_percent(100 *
     shared_error, 0)} of their error, which no crowd averages out. See
     shared_error()."
  )
}

describe_resampling <- function(fit) {
  if (any(vapply(fit$tasks, is_resampled, logical(1)))) {
    sentence("People depart from the model, so the figures for their consensus
              come from resampling them.")
  }
}

# Chains that disagree are among the doubts instead.
describe_mixing <- function(checks) {
  if (has_converged(checks)) {
    sentence("The chains agree (R-hat {format_fixed(max(checks$rhat))}, about
              {format_count(signif(min(checks$ess), 2))} independent draws).")
  }
}

order_in_brief <- function(task, label, truth, most = 12) {
  table <- consensus_table(task)
  shown <- utils::head(table, most)
  paste0(
    label_text(label), ": ",
    order_text(short_labels(shown$item), shown$tied_next),
    if (nrow(table) > most) " ...",
    " (",
    if (!is.null(task$share)) {
      paste(format_percent(100 * mean(task$share), 0), "of people")
    } else if (truth) {
      paste(
        "about", format_fixed(glance_task(task)$truth_swaps, 1),
        "swaps from the truth"
      )
    } else {
      paste("probability", format_share(table$p_order[[1]]))
    },
    if (any(shown$tied_next[-nrow(shown)])) "; ~ is too close to call", ")"
  )
}
