# Display orders: which item each person saw at each place.

# Qualtrics' names for a display order, in one column or split into several.
display_suffix <- "(?i)[_.]DO$|(?-i) DO$|^DO-"
display_infix <- "^.*?((?i)[_.]DO[_.]|[_. ]DO[_. ])"

is_display <- function(columns) {
  grepl(paste0(display_suffix, "|", display_infix), columns, perl = TRUE)
}

#' Sort the columns of a display order into passes
#' @param data Tibble.
#' @param columns Named character vector from `find_columns()`.
#' @return List of such vectors.
#' @noRd
display_passes <- function(data, columns) {
  if (all(grepl(display_infix, columns, perl = TRUE))) {
    return(split_by_question(columns))
  }
  whole <- grepl(display_suffix, columns, perl = TRUE) |
    lengths(lapply(lapply(data[columns], cell_text), separators_in, 0.9)) > 0
  if (all(whole)) unname(split(columns, seq_along(columns))) else list(columns)
}

split_by_question <- function(columns) {
  # A column name that the file had twice was asked twice.
  bare <- written_names(columns)
  turn <- stats::ave(seq_along(bare), bare, FUN = seq_along)
  stems <- paste(question_stem(bare), turn)
  unname(split(columns, match(stems, stems)))
}

#' Read one pass's display order
#'
#' @param people List from `read_people()`.
#' @inheritParams display_passes
#' @param call Environment of the function that the user called.
#' @return Data frame like that of `split_cells()`, with a cell for each person.
#' @noRd
read_display <- function(people, columns, call) {
  data <- people$data
  for (column in columns) check_plain_column(data[[column]], column, call)
  text <- lapply(data[columns], cell_text)
  if (length(columns) == 1) {
    text <- text[[1]]
    # Qualtrics always uses bars, and its items may contain commas.
    barred <- grepl(display_suffix, columns, perl = TRUE) &&
      length(separators_in(text)) == 0 || "|" %in% separators_in(text)
    sep <- if (barred) {
      "|"
    } else {
      find_separator(text, "Separate the items with {.val |}.", call)
    }
    return(split_cells(text, sep, call))
  }
  values <- unique(stats::na.omit(unlist(text, use.names = FALSE)))
  if (anyNA(text_numbers(values))) {
    check_place_order(data, columns, "order", call)
    return(column_places(data[columns], NULL, call))
  }
  display_positions(people, columns, call)
}

# A column for each item, which holds the place at which it was shown.
display_positions <- function(people, columns, call) {
  if (all(grepl(display_infix, columns, perl = TRUE))) {
    text <- column_questions(people$data, columns)
    pattern <- "(?is)^.*Display Order - "
    worded <- all(grepl(pattern, text, perl = TRUE))
    items <- if (worded) {
      sub(pattern, "", text, perl = TRUE)
    } else {
      sub(display_infix, "", unname(columns), perl = TRUE)
    }
  } else {
    items <- short_names(names(columns))
    if (!is.null(place_numbers(items))) abort_numbered_display(columns, call)
  }
  people$na <- NULL
  places <- wide_numbers(people, columns, call)
  given <- which(!is.na(places))
  vctrs::data_frame(
    cell = row(places)[given], item = items[col(places)[given]],
    position = places[given]
  )
}

stimuli_hint <- paste(
  "If these columns name what each column of ratings rated, pass them as",
  "`stimuli`, and the ratings as `order`"
)

abort_numbered_display <- function(columns, call) {
  abort_judgr("order", c(
    "The numbers in {.val {unname(columns)}} could say which item was shown at
     each place, or at which place each item was shown.",
    i = "{stimuli_hint}.",
    i = "If each column of ratings is always one item, and they are items, paste
         each row together with {.val |}, and pass that as {.arg order}. If they
         are places, name each column after its item."
  ), call = call)
}

#' Find the item columns that the entries of a display order refer to
#'
#' An order may use the items' names, their columns' names, or the start or end
#' of those. One way serves for the whole order: the one that explains most.
#'
#' @param entries Character vector.
#' @param columns Named character vector: one pass's item columns.
#' @inheritParams read_display
#' @inheritParams display_passes
#' @return Integer vector: each entry's place in `columns`, or `NA`. Its
#'   attribute `by` names the way.
#' @noRd
match_entries <- function(entries, data, columns, call) {
  distinct <- unique(entries)
  text <- column_questions(data, columns)
  ways <- list(
    column = unname(columns), name = names(columns),
    name = item_names(data, rlang::set_names(unname(columns))),
    # The items themselves may begin alike, as in "Rocky - Part 2".
    name = sub("(?s)^.*? - ", "", text, perl = TRUE),
    column = question_stem(columns), ending = short_names(columns)
  )
  found <- lapply(ways, match_loosely, x = distinct)
  scores <- vapply(found, function(at) sum(!is.na(at)), integer(1))
  best <- found[scores == max(scores)]
  if (length(unique(best)) > 1 && !anyNA(best[[1]])) {
    abort_judgr("order", c(
      "The entries of {.arg order}, such as {.val {excerpt(distinct[[1]])}}, fit
       both the items' names and their columns' names, in different ways.",
      i = "Rename the columns after the entries that stand for them."
    ), call = call)
  }
  structure(best[[1]][match(entries, distinct)], by = names(best)[[1]])
}

# Exact matches, then those up to letter case. Repeated names match nothing.
match_loosely <- function(x, table) {
  once <- function(names) replace(names, vctrs::vec_duplicate_detect(names), NA)
  at <- match(x, once(table))
  at[is.na(at)] <- match(fold_text(x[is.na(at)]), once(fold_text(table)))
  at
}

#' Check one pass's order against its ratings
#'
#' @param shown Data frame from `read_display()`.
#' @param rated Logical matrix, people by `columns`.
#' @inheritParams match_entries
#' @return Data frame of `person` and `column`, a place in `columns`, in the
#'   order of presentation.
#' @noRd
place_ratings <- function(shown, people, columns, rated, call) {
  shown <- vctrs::vec_slice(shown, order(shown$cell, shown$position))
  entries <- label_text(shown$item)
  at <- match_entries(entries, people$data, columns, call)
  refuse <- function(bad, problem, hint = NULL) {
    if (any(bad)) {
      first <- which(bad)[[1]]
      abort_order(
        people$who[shown$cell[first]], entries[[first]], problem, hint, call
      )
    }
  }
  # The order of a block also lists its instructions and timers.
  of_block <- attr(at, "by") == "column" && !all(is.na(at))
  refuse(
    is.na(at) & !of_block, "lists {.val {item}}, which is not in {.arg items}",
    paste0("The items are ", toString(item_names(people$data, columns), 200),
           ". ", stimuli_hint)
  )
  cells <- shown$cell + (at - 1) * nrow(rated)
  refuse(duplicated(cells, incomparables = NA), "lists {.val {item}} twice")
  refuse(
    !differs(shown$cell) & !differs(shown$position),
    "puts {.val {item}} at the same place as another item"
  )
  rated[cells[!is.na(at)]] <- FALSE
  if (any(rated)) {
    first <- which(rated, arr.ind = TRUE)[1, ]
    abort_order(
      people$who[first[[1]]], columns[[first[[2]]]],
      "has no place for the rating in column {.val {item}}",
      "Give an order for every pass, or remove the rows that have none", call
    )
  }
  report_matching(entries, at, columns)
  without_empty(shown$cell, as.vector(at), shown$position)
}

abort_order <- function(who, item, problem, hint, call) {
  item <- excerpt(item)
  abort_judgr("order", c(
    paste0("The order of participant {.val {label_text(who)}} ", problem, "."),
    i = if (!is.null(hint)) "{hint}."
  ), call = call)
}

report_matching <- function(entries, at, columns) {
  if (anyNA(at)) {
    warn_judgr("order", c(
      "{.arg order} lists {.val {excerpt(unique(entries[is.na(at)]))}}, which
       {.arg items} does not select.",
      i = "The ratings on either side were taken as neighbours. That is right
           for instructions and timers, but not for something rated."
    ))
  }
  if (attr(at, "by") == "ending") {
    inform_judgr("order", "Matched {.arg order} to the columns by their names:
      {.val {entries[[1]]}} is {.val {columns[[at[[1]]]]}}.")
  }
}
