#' Check one group's rows for one task, and code them
#' @param rows List from `task_rows()`.
#' @param items Vector of the task's item labels.
#' @inheritParams read_rankings
#' @noRd
read_answers <- function(rows, items, unranked, call) {
  n <- length(items)
  person <- rows$people$index
  item <- match_labels(rows$items$labels, items)[rows$items$index]
  check_placed_once(rows, person, item, items, call)
  check_item_count(n, rows, call)
  sorted <- order(person, rows$position, item, na.last = NA, method = "radix")
  if (length(sorted) == 0) abort_no_order(rows, call)
  person <- person[sorted]
  position <- rows$position[sorted]
  starts <- differs(person)
  fresh <- starts | differs(position)
  steps <- cumsum(fresh)
  check_positions(rows, position[!fresh], n, call)
  answers <- new_answers(
    person, item[sorted], steps - cummax(steps * starts) + 1L,
    rows$people$labels, person_counts(rows, call), n,
    identical(unranked, "last")
  )
  if (is.null(unranked)) check_complete(answers, rows, items, call)
  if (all(answers$pairs == 0)) abort_no_order(rows, call)
  answers
}

# Plain text that names a person and where their rows are.
name_person <- function(rows, person) {
  sentence("Participant {.val {label_text(rows$people$labels[person])}} of
            {.arg {rows$arg}}")
}

check_placed_once <- function(rows, person, item, items, call) {
  cell <- person * as.double(length(items)) + item
  again <- anyDuplicated(cell)
  if (again > 0) {
    check_not_sets(person, cell, rows$position, call)
    abort_judgr("duplicate", c(
      "{name_person(rows, person[again])} has the item
       {.val {label_text(items[item[again]])}} twice{in_task(rows$task)}.",
      x = "See rows {rows$row[match(cell[again], cell)]} and
           {rows$row[again]}.",
      i = if (rows$spare_task) {
        task_hint
      } else {
        "Keep one row for each person and item. If the rows hold several tasks,
         name their column with {.arg task}."
      },
      i = if (isTRUE(rows$can_recall)) {
        'For free recall, use {.code repeats = "first"} or {.code "last"}, and
         name what was studied in {.arg items}.'
      }
    ), call = call)
  }
}

check_item_count <- function(n, rows, call) {
  if (n < 2) {
    abort_judgr("items", "An order needs at least 2 items, but there is only
      1{in_task(rows$task)}.", call = call)
  }
  if (n > most_items) {
    abort_judgr("limit", c(
      "There are {format_count(n)} items{in_task(rows$task)}; the limit is
       {format_count(most_items)}.",
      i = "Check that {.arg item} names the right column, or split the items
           into tasks."
    ), call = call)
  }
}

abort_no_order <- function(rows, call) {
  abort_judgr("no_order", c(
    "Nobody in {.arg {rows$arg}} put any item before
     another{in_task(rows$task)}.",
    i = "Check that {.arg position} and {.arg participant} name the right
         columns."
  ), call = call)
}

person_counts <- function(rows, call) {
  person <- rows$people$index
  count <- rep(1, length(rows$people$labels))
  if (is.null(rows$count)) {
    return(count)
  }
  count[person] <- rows$count
  mixed <- which(count[person] != rows$count)
  if (length(mixed) > 0) {
    abort_judgr("count", c(
      "{name_person(rows, person[mixed[[1]]])} has more than one
       count{in_task(rows$task)}.",
      i = "A count is the number of people who gave a whole ordering."
    ), call = call)
  }
  count
}

check_complete <- function(answers, rows, items, call) {
  placed <- diff(answers$start)
  short <- which(placed < length(items))
  if (length(short) == 0) {
    return(invisible())
  }
  first <- short[[1]]
  own <- answers$item[answers$start[first] + seq_len(placed[first])] + 1L
  items <- label_text(items[setdiff(seq_along(items), own)])
  abort_judgr("incomplete", c(
    "{name_person(rows, first)} did not place
     {.val {items}}{in_task(rows$task)}.",
    x = if (length(short) > 1) "{length(short)} participants left items out.",
    i = 'Use {.code unranked = "last"} if the items that a person left out
         belong after all that they placed, as in a top-3 list.',
    i = 'Use {.code unranked = "unknown"} if those items could belong anywhere,
         because they were forgotten or never shown.',
    i = if (rows$spare_task) task_hint
  ), call = call)
}

# Beyond the last rank of `n`, a code is a customary one, or is `tied` far out.
check_positions <- function(rows, tied, n, call) {
  given <- sort(unique(rows$position), decreasing = TRUE)
  far <- given[[1]] %in% tied & given[[1]] > 2 * max(given[-1], n)
  codes <- union(plain_codes(rows$position), given[[1]][far])
  codes <- codes[codes > n]
  if (length(codes) > 0) {
    abort_judgr("code", c(
      "Position {codes} of {n} items in {.arg {rows$arg}}{in_task(rows$task)}
       seems to be a code.",
      i = "If it means not ranked, make it NA and set {.arg unranked}.",
      i = "If it is real, give each person's ranks, as from {.fn rank}."
    ), call = call)
  }
}
