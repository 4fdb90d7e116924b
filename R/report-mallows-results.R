#' The results of one task
#' @param k Whole number: which task of `fit`.
#' @param fit A `mallows_fit`.
#' @param style List from `report_style()`.
#' @return String: a paragraph.
#' @noRd
report_task <- function(k, fit, style) {
  task <- fit$tasks[[k]]
  label <- fit$task_labels[k]
  quoted <- function(x) report_quoted(x, style)
  where <- if (!is.null(label)) paste(" for the task", quoted(label))
  kinds <- names(task_doubts(task, NULL, fit))
  caveats <- report_mallows_caveats[names(report_mallows_caveats) %in% kinds]
  paragraph(
    if (is.null(task$camps)) {
      report_one_order(task, where, quoted, has_truth(fit), "camps" %in% kinds)
    } else {
      report_camps(task, where, quoted)
    },
    if (is.null(task$camps) && any(fit$settings$camps > 1)) {
      "One order did as well as several camps."
    },
    report_conflicts(conflict_table(task), quoted),
    if (!has_converged(task$diagnostics)) {
      paste0(
        "The chains did not converge", where,
        ", so these estimates should not be relied on."
      )
    },
    vapply(caveats, sentence, character(1))
  )
}

report_quoted <- function(labels, style) {
  paste0("\u201c", style$label(short_labels(labels, 200)), "\u201d")
}

# " was a, b, and c", or " began with" those.
report_order <- function(table, quoted, most = 20) {
  paste0(
    if (nrow(table) > most) " began with " else " was ",
    report_list(quoted(utils::head(table$item, most)))
  )
}

report_one_order <- function(task, where, quoted, truth, split) {
  facts <- glance_task(task)
  table <- consensus_table(task)
  c(
    paste0(
      "From first to last, the estimated order", where,
      report_order(table, quoted), "."
    ),
    if (truth) {
      sentence(
        "Its expected distance from the true order was
         {format_fixed(facts$truth_swaps, 1)} swaps (chance:
         {choose(facts$n_items, 2) / 2}), and the
         95% interval for an item's true position spanned
         {format_fixed(mean(table$truth_upper - table$truth_lower + 1), 1)}
         places on average."
      )
    },
    # Among camps, that is only how sure it is which of them the order follows.
    if (!split) {
      sentence(
        "As the participants' consensus, the whole order had a posterior
         probability of {format_share(facts$p_order)}."
      )
    },
    report_ties(lapply(tied_runs(table), quoted)), report_agreement(task, facts)
  )
}

report_conflicts <- function(conflicts, quoted) {
  sprintf(
    "The participants put %s at position %d, and the prior group at %d.",
    quoted(conflicts$item)[seq_len(nrow(conflicts))], conflicts$witnesses,
    conflicts$prior
  )
}

report_camps <- function(task, where, quoted) {
  c(
    paste0(
      if (isTRUE(task$only_spacing)) {
        "The orderings were described by "
      } else {
        "The participants fell into "
      },
      length(task$camps), " camps", where, "."
    ),
    vapply(
      seq_along(task$camps),
      function(k) {
        camp <- task$camps[[k]]
        share <- format_percent(100 * camp_share(camp), 0)
        sprintf(
          "Camp %d held %s of them, 95%% CrI [%s, %s], and its order%s.", k,
          share[[1]], share[[2]], share[[3]],
          report_order(consensus_table(camp), quoted, 10)
        )
      },
      character(1)
    )
  )
}

report_camp_methods <- function(fit) {
  tried <- fit$settings$camps
  c(
    sentence("Participants could belong to camps, each with an order of its own,
              whose shares had a uniform prior."),
    if (length(tried) > 1) {
      sentence(
        "Of {report_values(tried)} camps, we kept the fewest that predicted
         left-out participants within two standard errors of any larger number,
         in five-fold cross-validation."
      )
    }
  )
}

# "a, b, and c", from labels that are already set for the output.
report_list <- function(x) {
  last <- length(x)
  if (last > 2) x <- c(paste0(toString(x[-last]), ","), x[[last]])
  paste(x, collapse = " and ")
}

report_ties <- function(runs) {
  sets <- vapply(runs, function(run) {
    size <- length(run)
    if (size == 2) {
      return(report_list(run))
    }
    paste("neighbours among", if (size <= 5) {
      report_list(run)
    } else {
      paste("the", size, "items from", run[[1]], "to", run[[size]])
    })
  }, character(1))
  lead <- "The data did not settle the order"
  if (length(sets) > 5) {
    paste(lead, "of neighbours within", length(sets), "sets of items.")
  } else if (length(sets) > 0) {
    paste0(lead, " of ", paste(sets, collapse = ", or of "), ".")
  }
}

report_agreement <- function(task, facts) {
  leads <- c(
    theta = "The shared \u03b8", theta0 = "The mean \u03b8",
    prior_theta = "The prior group's shared \u03b8",
    prior_theta0 = "The prior group's mean \u03b8",
    theta_star = "The concentration of the prior on the order"
  )
  terms <- parameter_table(task)
  terms <- terms[terms$term %in% names(leads), ]
  digits <- pmin(pmax(2, 1 - floor(log10(terms$estimate))), 12)
  shown <- lapply(terms[-1], function(x) sprintf("%.*f", digits, x))
  c(
    paste(
      "Of the pairs of items that the",
      if (facts$n_participants == 1) "participant" else "participants",
      "ordered,", format_percent(100 * facts$agreement),
      "agreed with this order (chance: 50%)."
    ),
    sprintf(
      "%s was %s, 95%% CrI [%s, %s].",
      leads[terms$term], shown$estimate, shown$lower, shown$upper
    )
  )
}

# The doubts of `task_doubts()`, as a paper would state them.
report_mallows_caveats <- c(
  unplaced = "Some items were placed by nobody in a group.",
  disconnected = "A group never compared some sets of items with each other,
    so its answers carried no information on the order between those sets.",
  silent = "Participants who put no item before another did not affect the
    estimates.",
  camps = "The participants appeared to fall into camps with different orders,
    which the model did not separate. So an estimated order may suit only some
    of those that it describes, and its intervals are not those of a common
    view.",
  camps_unclear = "The camps fitted no better than they would in one population
    with some nearly tied items, so they need not be kinds of people.",
  camps_limit = "The number of camps chosen was the largest that we tried.",
  pile = "A few participants gave exactly an estimated order, and few others
    came close to it. So it may rest on them, as it would if they had left the
    items as they were shown.",
  conflict = "The participants' orderings clearly conflicted with those of the
    prior group.",
  one_witness = "With one participant and no prior group, the order is that
    participant's own, and its uncertainty reflects only the prior on \u03b8.",
  near_chance = "The participants agreed little more than expected by chance.",
  weak_prior = "The prior group agreed little more than expected by chance."
)
