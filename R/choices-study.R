# A study of choices: checked, and coded as a row for each item that was shown.

#' Check a data frame of paired comparisons
#'
#' @param data Tibble.
#' @param columns List of column names by role.
#' @param tie Vector: the values of `chosen` that mean a tie.
#' @param call Environment of the function that the user called.
#' @return List from `new_choices()`.
#' @noRd
read_pairs <- function(data, columns, tie, call) {
  people <- choice_people(data, columns, call)
  who <- people$who
  items <- pair_items(data, columns, who, call)
  outcome <- pair_outcomes(data, columns, tie, who, call)
  same <- items$index[, 1] == items$index[, 2]
  if (any(same)) {
    inform_judgr("same_item", "Left out {sum(same)} pair{?s} of an item with
      itself.")
    outcome[same] <- NA
  }
  trial <- if (!is.null(columns$trial)) {
    column_numbers(data[[columns$trial]], columns$trial, who, FALSE, call)
  } else {
    check_not_doubled(data, call)
  }
  row <- order_trials(people, trial, NULL, columns, data, call)
  last <- c(0, outcome[row])[seq_along(row)] * !differs(people$index[row])
  both <- function(left, right = left) c(rbind(left, right))
  new_choices(vctrs::data_frame(
    row = both(row), person = both(people$index[row]),
    choice = both(seq_along(row)), item = c(t(items$index[row, ])),
    rank = both(outcome[row], -outcome[row]), last = both(pick(last, TRUE, 0))
  ), people$labels, items$labels, "pairs", call)
}

# Copies would pass for judges who are sure of their own taste.
check_not_doubled <- function(data, call) {
  counts <- vctrs::vec_count(data, "none")$count
  if (length(counts) >= 20 && all(counts %% 2 == 0)) {
    abort_judgr("duplicate_trial", c(
      "Every row occurs twice, as after a join or reading a file twice.",
      i = "Remove the copies. If they are real repeats, number the trials."
    ), call = call)
  }
  NULL
}

choice_people <- function(data, columns, call) {
  name <- columns$participant
  if (is.null(name)) {
    return(list(labels = 1L, index = rep(1L, nrow(data))))
  }
  c(column_labels(data[[name]], name, call = call), list(who = data[[name]]))
}

# As from `column_labels()`, with an `index` of two columns: left and right.
pair_items <- function(data, columns, who, call) {
  sides <- lapply(unname(columns[c("left", "right")]), function(name) {
    coded <- column_labels(data[[name]], name, who, call = call)
    vctrs::vec_slice(coded$labels, coded$index)
  })
  all <- tryCatch(vctrs::vec_c(!!!sides), error = function(cause) {
    unlist(lapply(sides, label_text))
  })
  items <- column_labels(all, paste(columns$left, "or", columns$right))
  items$index <- matrix(items$index, ncol = 2)
  items
}

# For each row: 1 if the left item was chosen, -1 if the right, and 0 for a tie.
pair_outcomes <- function(data, columns, tie, who, call) {
  check_plain_column(data[[columns$chosen]], columns$chosen, call)
  text <- lapply(columns[c("chosen", "left", "right")], function(name) {
    x <- apply_value_labels(data[[name]])
    replace(label_text(x), is.na(x), NA)
  })
  chosen <- text$chosen
  tied <- chosen %in% label_text(tie)
  given <- !chosen %in% c(NA, "", no_value)
  named <- cbind(chosen == text$left, chosen == text$right) & given
  if (!any(named)) named <- outer(fold_text(chosen), c("left", "right"), `==`)
  named <- named & given
  bad <- given & (rowSums(named) > 0) == tied
  if (any(bad)) {
    abort_cells(
      "chosen", "must name one of its row's two items, or else a tie", chosen,
      bad, columns$chosen, who, c(
        "It may also hold \"left\" and \"right\" throughout.",
        "Give the word for a tie as `tie`, and make no answer NA."
      ), call
    )
  }
  ifelse(given, named[, 1] - named[, 2], NA)
}

#' Check a data frame of best-worst choices
#' @inherit read_pairs params return
#' @noRd
read_best_worst <- function(data, columns, call) {
  people <- choice_people(data, columns, call)
  who <- people$who
  read <- function(role) {
    column_labels(data[[columns[[role]]]], columns[[role]], who, call = call)
  }
  items <- read("item")
  choice <- pair_ids(people$index, read("trial")$index)
  row <- order(people$index, read("trial")$index, items$index)
  refuse <- function(bad, role, rule, hint = NULL) {
    if (any(bad)) {
      abort_cells("choice", rule, data[[columns[[role]]]], bad, columns[[role]],
        who, hint, call
      )
    }
  }
  restarts <- "If trial numbers restart in each block, number them straight
    through."
  refuse(
    duplicated(pair_ids(choice, items$index)), "item",
    "must not have an item twice in a trial", restarts
  )
  refuse(
    tabulate(choice)[choice] < 2, "trial",
    "must have a row for each of the items that a trial showed"
  )
  marks <- lapply(c(best = "best", worst = "worst"), function(role) {
    x <- if (is.null(columns[[role]])) 0 * choice else data[[columns[[role]]]]
    check_plain_column(x, columns[[role]], call)
    flags <- all(x %in% c(0, 1, NA, "TRUE", "FALSE"))
    marked <- if (flags) {
      x %in% c(1, "TRUE")
    } else {
      label_text(x) == label_text(data[[columns$item]]) & !is.na(x)
    }
    count <- tabulate(choice[marked], max(choice))[choice]
    refuse(
      !flags & count == 0 & !x %in% c(NA, ""), role,
      "must hold 1 and 0, or name one of the trial's items"
    )
    refuse(marked & count > 1, role, "must mark one item in a trial", restarts)
    marked
  })
  refuse(marks$best & marks$worst, "worst", "must not mark the best item")
  rank <- marks$best - marks$worst
  rank[!choice %in% choice[rank != 0]] <- NA
  new_choices(vctrs::data_frame(
    row = row, person = people$index[row], choice = choice[row],
    item = items$index[row], rank = rank[row]
  ), people$labels, items$labels, "best_worst", call)
}

#' Coded choices
#'
#' @param shown Data frame with a row for each item of each `choice`, in order:
#'   its `row` of the data, `person`, `item` and `rank`, which is 1 for the
#'   chosen or best, -1 for the rejected or worst, and `NA` with no answer. A
#'   pair has its left item first, and the `last` choice's rank of that side.
#' @param participants,items Vectors of labels.
#' @param kind String: `"pairs"` or `"best_worst"`.
#' @inheritParams read_pairs
#' @return List of those, with only the answered choices `shown`, and each
#'   item's `set`: those that a chain of choices links, or `NA` if it has none.
#' @noRd
new_choices <- function(shown, participants, items, kind, call) {
  shown <- vctrs::vec_slice(shown, !is.na(shown$rank))
  shown$choice <- as.vector(vctrs::vec_group_id(shown$choice))
  if (sum(shown$rank > 0 | shown$rank < 0) < 4) {
    abort_judgr("too_few", "Too few trials have one item chosen over another.",
      call = call
    )
  }
  set <- linked_groups(shown$choice, shown$item)
  set <- set[match(seq_along(items), shown$item)]
  list(
    shown = shown, participants = participants, items = items, kind = kind,
    set = match(set, unique(set[!is.na(set)]))
  )
}

#' The differences whose signs some choices show
#'
#' Best and worst are each set against the items between them.
#'
#' @param choices List from `new_choices()`.
#' @return Data frame: the rows of `shown` that are `first` and `second`, and
#'   the `sign` of the one less the other.
#' @noRd
choice_differences <- function(choices) {
  shown <- choices$shown
  rows <- seq_len(nrow(shown))
  if (choices$kind == "pairs") {
    left <- rows[rows %% 2 == 1]
    sign <- shown$rank[left]
    return(data.frame(first = left, second = left + 1L, sign))
  }
  end <- function(rank) {
    own <- which(shown$rank == rank)
    own[match(shown$choice, shown$choice[own])]
  }
  middle <- shown$rank == 0
  direct <- shown$rank == -1 & !shown$choice %in% shown$choice[middle]
  found <- data.frame(
    first = c(end(1)[middle | direct], rows[middle]),
    second = c(rows[middle | direct], end(-1)[middle]), sign = 1
  )
  found <- found[stats::complete.cases(found), ]
  found[order(found$first), ]
}

# The `first` and the `second` item of each of those.
compared_pairs <- function(choices) {
  lapply(choice_differences(choices)[1:2], function(at) choices$shown$item[at])
}
