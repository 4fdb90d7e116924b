#' Rankings from one column per item
#'
#' For data in which each column is an item and each cell is the rank that a
#' person gave it, as Qualtrics and SurveyMonkey export a ranking question. If
#' the cells name items instead, use [rankings_from_orders()]: the two layouts
#' can look alike, and confusing them gives different rankings.
#'
#' Rank 1 comes first. Equal ranks are ties, and only the order of a person's
#' ranks matters. An empty cell is an item left unranked and gets no row; say
#' what that means with `unranked` when you fit. A rank below 1, or a plain code
#' such as 99, is an error: name it in `na`.
#'
#' @section Names of the items:
#' Items are named by the first of these that is there:
#' 1. a name given in the selection, as in `c(Apple = Q1_1, Pear = Q1_2)`;
#' 2. the question text that [read_judgments()] kept, less the part that all the
#'    columns share, provided that it tells them apart;
#' 3. the column's name, or the part in brackets in `Question [Item]`.
#'
#' @section Other columns:
#' Each person's other columns, such as sex and age, are repeated on their rows
#' with their types and labels, ready for [compare_groups()]. To stack several
#' questions of a survey with [rbind()], give each the same `keep`. A column
#' named `participant`, `item`, `position` or `task` gets a suffix, so that it
#' cannot change a fit, unless you select `task` yourself.
#'
#' @param data Data frame or matrix with a row for each person, or a named
#'   vector of one person's ranks.
#' @param items Columns of ranks, in [tidyselect][tidyselect::language] syntax.
#'   `NULL` takes all but `participant`.
#' @param participant Column that says who answered, as a bare name or a string.
#'   With `NULL`, or by default if there is no such column, people get their row
#'   names or numbers.
#' @param ... Not used. The arguments after it must be named in full.
#' @param na Vector of the codes that stand for no answer or fill an unused
#'   place, such as `0` or `"skipped"`.
#' @param keep `TRUE` to keep each person's other columns, `FALSE` to keep none,
#'   or the columns to keep, in [tidyselect][tidyselect::language] syntax.
#' @return A tibble of `participant`, `item` and `position`, and then the kept
#'   columns, ready for [mallows_fit()].
#' @seealso `vignette("data-in")`
#' @examples
#' survey <- read_judgments(
#'   system.file("extdata", "surveymonkey.csv", package = "judgr")
#' )
#' rankings_from_ranks(survey, Alarm:Window, participant = "Respondent ID")
#'
#' rankings_from_ranks(c(tea = 2, coffee = 1, cocoa = 3))
#' @export
rankings_from_ranks <- function(data, items = NULL,
                                participant = "participant", ..., na = NULL,
                                keep = TRUE) {
  call <- rlang::current_env()
  check_no_dots(...)
  defaulted <- missing(participant)
  if (is.numeric(data) && is.null(dim(data)) && rlang::is_named(data)) {
    data <- t(data)
  }
  if (is.matrix(data) && is.null(colnames(data))) {
    colnames(data) <- seq_len(ncol(data))
  }
  people <- read_people(data, rlang::enquo(participant), defaulted, na, call)
  keep <- rlang::enquo(keep)
  columns <- answer_columns(people, rlang::enquo(items), "items", call, keep)
  names <- item_names(people$data, columns)
  check_rank_columns(answer_cells(people, columns), names, call)
  ranks <- wide_numbers(people, columns, call)
  check_ranks(ranks, columns, people$who, call)

  given <- which(!is.na(ranks))
  placed <- list(
    cell = row(ranks)[given], item = names[col(ranks)[given]],
    position = as_whole(ranks[given])
  )
  rankings <- new_rankings(people, placed, columns, keep, call)
  inform_unranked(setdiff(names, rankings$item))
  rankings
}

check_rank_columns <- function(data, names, call) {
  if (anyDuplicated(names)) {
    abort_judgr("column", c(
      "Several columns of {.arg items} rank {.val {names[duplicated(names)]}}.",
      i = "Convert one question at a time."
    ), call = call)
  }
  text <- lapply(data, function(x) {
    if (!is.numeric(x) && !is.ordered(x)) {
      setdiff(cell_text(x), c(NA, missing_words))
    }
  })
  # Such as "2", "2nd", "Rank 2" or "1 - best", but not "item2" or "2 min late".
  rank <- paste0(
    "(?i)^((rank|place|no[.]?|#) ?)?[-+]?[0-9.,]+\\S*( (place|choice))?$",
    "|^[0-9]+ ?[-=:(]"
  )
  worded <- vapply(
    text, \(x) length(x) > 0 && !any(grepl(rank, x, perl = TRUE)), NA
  )
  if (any(worded)) {
    check_not_choices(data, call)
    ranked <- vapply(data, function(x) !all(is.na(x)), NA) & !worded
    abort_judgr("not_numeric", c(
      "Column {.val {names(data)[worded][[1]]}} must hold ranks, not words such
       as {.val {text[worded][[1]][[1]]}}.",
      i = if (any(ranked)) {
        "Select the columns of ranks with {.arg items}. If a word means that an
         item was not ranked, name it in {.arg na}."
      } else {
        "If each column is a place and its cells name items, use
         {.fn rankings_from_orders}."
      }
    ), call = call)
  }
  if (all(is_place(names))) {
    warn_judgr("ranks_or_orders", c(
      "The columns {.val {names}} were read as items, but are named like
       places.",
      i = "If their cells say which item came there, use
           {.fn rankings_from_orders}."
    ))
  }
}

# Is a column's name one such as "choice_2", "2nd" or "Events [Second]"?
is_place <- function(names) {
  pattern <- paste0(
    "(place|position|pos|choice|rank)[_. ]?[0-9]+$|[0-9](st|nd|rd|th)\\b|",
    "(^|\\[)(", paste(ordinal_words, collapse = "|"),
    ")([_. ](place|choice))?\\]?$"
  )
  grepl(pattern, names, ignore.case = TRUE)
}

check_ranks <- function(ranks, columns, who, call) {
  codes <- Filter(function(code) code > ncol(ranks), plain_codes(c(t(ranks))))
  codes <- sort(union(ranks[which(ranks < 1)], codes))
  for (k in seq_along(columns)) {
    refuse_codes(
      ranks[, k], intersect(codes, ranks[, k]), columns[[k]], who,
      "give each person's ranks from 1 up, as `rank()` does.", call, codes
    )
  }
  high <- which(ranks > ncol(ranks), arr.ind = TRUE)
  if (nrow(high) > 0) {
    high <- high[which.max(ranks[high]), , drop = FALSE]
    warn_judgr("rank", c(
      "There are {ncol(ranks)} item{?s}, but participant
       {.val {label_text(who[high[[1]]])}} has rank {ranks[high]} in column
       {.val {columns[[high[[2]]]]}}.",
      i = "Only the order of the ranks is used. Check that {.arg items} selects
           every item, and name any code for no answer in {.arg na}."
    ))
  }
}

#' Put rankings in long form, and say what they hold
#'
#' @param placed List of vectors with an element for each item placed: the
#'   person's row (`cell`), the `item` and its `position`.
#' @param allow_repeats Flag: may a person list an item twice?
#' @inheritParams kept_columns
#' @noRd
new_rankings <- function(people, placed, columns, keep, call,
                         allow_repeats = FALSE) {
  who <- people$who
  person <- placed$cell
  check_answered(person, who, "rankings", call)
  items <- column_labels(placed$item, "item", call = call)
  again <- duplicated(person * as.double(length(items$labels)) + items$index)
  if (any(again) && !allow_repeats) {
    abort_judgr("duplicate_item", c(
      "Participant {.val {label_text(who[person[again][1]])}} lists
       {.val {label_text(placed$item[again][1])}} more than once.",
      i = "If it fills unused places, name it in {.arg na}. If the cells are
           ranks with ties, use {.fn rankings_from_ranks}.",
      i = "For free recall, use {.code allow_repeats = TRUE}, and fit with
           {.arg repeats}."
    ), call = call)
  }
  kept <- kept_columns(people, columns, keep, call)
  sizes <- tabulate(person[!again])
  tied <- duplicated(pair_ids(person, placed$position))
  inform_rankings(
    label_text(items$labels), sizes[sizes > 0], length(unique(person[tied]))
  )
  rows <- order(person, placed$position)
  long <- list(
    participant = vctrs::vec_slice(who, person[rows]),
    item = placed$item[rows], position = placed$position[rows]
  )
  tibble::new_tibble(c(long, vctrs::vec_slice(kept, person[rows])))
}

inform_rankings <- function(items, sizes, n_tied) {
  n_partial <- sum(sizes < length(items))
  items <- shortlist(items)
  inform_judgr("rankings", c(
    "{length(sizes)} ranking{?s} of {length(items)} item{?s}: {.val {items}}.",
    i = if (n_partial > 0) "{n_partial} leave{?s/} items out.",
    i = if (n_tied > 0) "{n_tied} ha{?s/ve} ties."
  ))
}

inform_unranked <- function(items) {
  if (length(items) > 0) {
    inform_judgr("unranked", "Nobody ranked {.val {items}}.")
  }
}
