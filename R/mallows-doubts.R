# Every doubt is printed with the fit. All but these also warn while fitting.
quiet_mallows_doubts <- c(
  "silent", "one_witness", "near_chance", "weak_prior", "set_aside",
  "camps_unclear"
)

signal_mallows_doubts <- function(fit) {
  doubts <- doubt_messages(mallows_doubts(fit))
  unsaid <- setdiff(quiet_mallows_doubts, "set_aside")
  for (kind in setdiff(names(doubts), unsaid)) {
    found <- doubts[names(doubts) == kind]
    signal <- if (kind == "set_aside") inform_judgr else warn_judgr
    signal(kind, c(
      "{found[[1]]}",
      i = if (length(found) > 1) {
        "{.fn doubts} of the fit lists {length(found) - 1} more of this kind."
      }
    ))
  }
}

#' What a user should know before trusting a Mallows fit
#' @param fit A `mallows_fit`.
#' @return List of `doubt()`s.
#' @noRd
mallows_doubts <- function(fit) {
  do.call(c, lapply(seq_along(fit$tasks), function(k) {
    task_doubts(fit$tasks[[k]], fit$task_labels[k], fit)
  }))
}

task_doubts <- function(task, label, fit) {
  words <- mallows_words(fit)
  c(
    mixing_doubts(task, label), coverage_doubts(task, label, words$people),
    set_aside_doubt(task, label), conflict_doubt(task, label, words),
    camp_doubts(task, label, fit), pile_doubt(task, label, words),
    agreement_doubts(task, label, words)
  )
}

has_converged <- function(diagnostics, rhat = 1.05, ess = 100) {
  max(diagnostics$rhat) <= rhat && min(diagnostics$ess) >= ess
}

mixing_doubts <- function(task, label) {
  checks <- task$diagnostics
  if (has_converged(checks)) {
    return(NULL)
  }
  if (isFALSE(task$same_camps)) {
    doubt("convergence", "The searches did not find the same
      camps{in_task(label)}, so the data do not settle them, and another seed
      may give others. Do not report this fit. Try fewer `camps`.")
  } else if (max(checks$rhat) > 1.05) {
    doubt("convergence", "The chains disagree about {.val
      {checks$variable[which.max(checks$rhat)]}}{in_task(label)} (R-hat =
      {format_fixed(max(checks$rhat))}), so another seed may give another
      answer. Do not report this fit. Run it for longer, with more `draws` or
      `thin = {min(8 * task$thin, 1e4)}`.{further_advice(task)}")
  } else {
    doubt("convergence", "The chains hold only about {round(min(checks$ess))}
      independent draws of {.val
      {checks$variable[which.min(checks$ess)]}}{in_task(label)}, too few for
      steady intervals. Run them for longer, with more `draws` or `thin = {min(8
      * task$thin, 1e4)}`.")
  }
}

# What to try if longer chains still disagree.
further_advice <- function(task) {
  if (!is.null(task$camps)) {
    " If that does not help, try fewer `camps`."
  } else if (is.null(task$choice)) {
    paste0(
      " If that does not help, people may fall into camps with different ",
      "orders: try ", camps_advice(task), "."
    )
  } else {
    ""
  }
}

#' Where a group's answers leave gaps
#' @param answers List from `new_answers()`.
#' @return List: `unplaced`, the indices of the items that nobody placed; and
#'   `sets`, those of the others, split where no ordered pair connects them.
#' @noRd
answer_gaps <- function(answers) {
  placed <- tabulate(answers$item + 1L, answers$n_items) > 0
  list(
    unplaced = which(!placed),
    sets = unname(split(which(placed), answers$component[placed]))
  )
}

coverage_doubts <- function(task, label, people = "witnesses") {
  groups <- c(witnesses = paste("the", people), prior = "the prior group")
  do.call(c, lapply(unname(task_groups(task)), function(name) {
    gap_doubts(task[[name]], label_text(task$items), groups[[name]], label)
  }))
}

#' @param items Character vector of the task's labels.
#' @param who String: the group, in words.
#' @param label The task's label, or `NULL`.
#' @inheritParams answer_gaps
#' @noRd
gap_doubts <- function(answers, items, who, label) {
  gaps <- answer_gaps(answers)
  unplaced <- items[gaps$unplaced]
  silent <- label_text(answers$participants[answers$pairs == 0])
  c(
    if (length(unplaced) > 0) {
      doubt("unplaced", paste(
        "None of {who} placed {.val {unplaced}}{in_task(label)}, so their",
        "answers {cli::qty(unplaced)}", if (answers$last) {
          "say only that {?it comes/they come} last."
        } else {
          "say nothing of where {?it belongs/they belong}."
        }
      ), items = unplaced)
    },
    if (length(gaps$sets) > 1) {
      smallest <- items[gaps$sets[[which.min(lengths(gaps$sets))]]]
      doubt("disconnected", "The items{in_task(label)} fall into
        {length(gaps$sets)} sets that {who} never compared with each other, so
        their answers say nothing of the order between sets. The smallest set is
        {.val {smallest}}.", items = smallest)
    },
    if (length(silent) > 0) {
      doubt("silent", "Among {who}{in_task(label)}, {.val {silent}} put no item
        before another, and so had no say.", silent)
    }
  )
}

set_aside_table <- function(task) {
  columns <- c(participant = "participant", item = "item", reason = "reason")
  tibble::as_tibble(lapply(columns, function(name) {
    as.character(task$set_aside[[name]])
  }))
}

set_aside_doubt <- function(task, label) {
  table <- set_aside_table(task)
  if (nrow(table) == 0) {
    return(NULL)
  }
  intrusions <- table$item[table$reason == "intrusion"]
  repeats <- nrow(table) - length(intrusions)
  counts <- c(
    if (length(intrusions) > 0) {
      sentence("{count_of(length(intrusions), 'intrusion')} ({.val
                {cli::cli_vec(unique(intrusions), list('vec-trunc' = 6))}})")
    },
    if (repeats > 0) count_of(repeats, "repeat")
  )
  doubt(
    "set_aside", "Set aside{in_task(label)}: {counts}.", table$participant,
    table$item,
    env = rlang::env(counts = counts)
  )
}
