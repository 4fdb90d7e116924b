#' The results of one task
#' @param task List from `fit_task()`.
#' @param label The task's label, or `NULL`.
#' @param style List from `report_style()`.
#' @return String: a paragraph.
#' @noRd
report_task <- function(task, label, style) {
  facts <- glance_task(task)
  table <- consensus_table(task)
  quoted <- function(x) paste0("\u201c", style$label(x), "\u201d")
  where <- if (!is.null(label)) paste(" for the task", quoted(label))
  most <- 20
  kinds <- names(task_doubts(task, NULL))
  caveats <- report_mallows_caveats[names(report_mallows_caveats) %in% kinds]
  paragraph(
    if (!facts$converged) {
      paste0(
        "The chains did not converge", where,
        ", so the following estimates should not be relied on."
      )
    },
    paste0(
      "The estimated order", where,
      if (nrow(table) > most) " began with " else " was ",
      report_list(quoted(utils::head(table$item, most))), "."
    ),
    sentence(
      "The posterior probability of the whole order was
       {format_share(facts$p_order)}, and its expected distance from the
       underlying order was {format_fixed(facts$expected_swaps, 1)} swaps
       (chance: {choose(facts$n_items, 2) / 2})."
    ),
    report_ties(lapply(tied_runs(table), quoted)),
    report_agreement(task, facts),
    vapply(caveats, sentence, character(1))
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
      "agreed with this order."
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
  camps = "A group of participants agreed with each other against this order,
    which the model does not account for.",
  conflict = "The participants' orderings clearly conflicted with those of the
    prior group.",
  one_witness = "With one participant and no prior group, the order is that
    participant's own, and its uncertainty reflects only the prior on \u03b8.",
  near_chance = "The participants agreed little more than expected by chance.",
  weak_prior = "The prior group agreed little more than expected by chance."
)
