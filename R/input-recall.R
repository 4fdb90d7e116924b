check_recall <- function(items, repeats, call = caller_env()) {
  if (!is.null(repeats) && !rlang::is_string(repeats, c("first", "last"))) {
    abort_argument(repeats, 'NULL, "first" or "last"', "repeats", call)
  }
  labels <- is.atomic(items) &&
    all(length(items) > 1, !is.na(items), !duplicated(items))
  if (!is.null(items) && !labels && !is.data.frame(items)) {
    wanted <- "two or more different labels, or a data frame of them"
    abort_argument(items, wanted, "items", call)
  }
  list(items = items, repeats = repeats)
}

#' The items that were studied in one task, or `NULL` if they were not named
#' @param items The user's argument.
#' @param rows List from `ranking_rows()`.
#' @param k Whole number: which task.
#' @noRd
studied_items <- function(items, rows, k, call) {
  if (is.data.frame(items)) {
    read <- function(role) {
      name <- c(intersect(rows$columns[[role]], names(items)), role)[[1]]
      name <- find_column(items, name, role, data_arg = "items", call = call)
      coded <- column_labels(items[[name]], name, call = call)
      coded$labels[coded$index]
    }
    task <- rows$task_labels[k]
    own <- if (is.null(task)) TRUE else !is.na(match_labels(read("task"), task))
    items <- unique(read("item")[own])
  }
  if (is.null(items)) {
    return(NULL)
  }
  # In sorted order, so that theirs cannot settle a tie.
  items <- column_labels(unname(items), "items", call = call)$labels
  given <- rows$items$labels[unique(rows$items$index[rows$by_task[[k]]])]
  if (sum(!is.na(match_labels(given, items))) < 2) {
    abort_judgr("items", c(
      "{.arg items} has fewer than two of the items in the
       data{in_task(rows$task_labels[k])}.",
      i = "The data have {.val {label_text(given)}}. Check the spelling."
    ), call = call)
  }
  items
}

#' Set intrusions and repeats aside
#'
#' @param rows List from `task_rows()`.
#' @param studied Vector from `studied_items()`.
#' @param recall List from `check_recall()`, or `NULL`.
#' @return `rows` without them, and with a tibble of what was `set_aside`.
#' @noRd
keep_recalled <- function(rows, studied, recall) {
  rows$can_recall <- !is.null(recall)
  item <- rows$items$index
  reason <- rep(NA_character_, length(item))
  if (!is.null(recall$repeats)) {
    sorted <- order(rows$position, decreasing = recall$repeats == "last")
    again <- duplicated(pair_ids(rows$people$index, item)[sorted])
    reason[sorted[again]] <- "repeat"
  }
  if (!is.null(studied)) {
    reason[is.na(match_labels(rows$items$labels, studied))[item]] <- "intrusion"
  }
  kept <- is.na(reason)
  if (all(kept)) {
    return(rows)
  }
  rows$set_aside <- tibble::tibble(
    participant = label_text(rows$people$labels)[rows$people$index[!kept]],
    item = label_text(rows$items$labels)[item[!kept]], reason = reason[!kept],
    row = rows$row[!kept], arg = rows$arg
  )
  per_row <- c("row", "position", "count")
  rows[per_row] <- lapply(rows[per_row], `[`, kept)
  rows$people$index <- rows$people$index[kept]
  rows$items$index <- item[kept]
  rows
}
