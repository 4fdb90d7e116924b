#' The columns that go with each person into long form
#'
#' @param people List from `read_people()`.
#' @param columns Character vector: the columns that were reshaped.
#' @param keep Quosure of the user's argument.
#' @param call Environment of the function that the user called.
#' @return Tibble with a row for each person.
#' @noRd
kept_columns <- function(people, columns, keep, call) {
  data <- people$data
  flag <- keep_flag(data, keep)
  if (is.null(flag) || isFALSE(flag)) {
    return(data[0])
  }
  taken <- c("participant", "item", "position")
  if (isTRUE(flag)) {
    kept <- data[personal_columns(people, columns)]
    # The fits look for these, and programs add their own with cbind().
    taken <- c(taken, "task", "count")
  } else {
    chosen <- find_columns(data, keep, "keep", call)
    kept <- rlang::set_names(data[chosen], names(chosen))
    kept <- kept[!chosen %in% people$column]
  }
  old <- names(kept)
  new <- make.unique(c(taken, old), sep = "_")[-seq_along(taken)]
  if (any(new != old)) {
    inform_judgr("renamed", "Kept {.val {old[new != old]}} as
      {.val {new[new != old]}}, since the fits give {?that name/those names} a
      meaning.")
  }
  rlang::set_names(kept, new)
}

# What `keep` says: a flag, `NULL`, or else a selection.
keep_flag <- function(data, keep) {
  held_value(data, keep) %||% rlang::quo_get_expr(keep)
}

# The columns that `keep` selects, if it is a selection.
named_to_keep <- function(data, keep, call) {
  flag <- if (!is.null(keep)) keep_flag(data, keep)
  if (!is.null(flag) && !rlang::is_bool(flag)) {
    find_columns(data, keep, "keep", call)
  }
}

# Without any ranking question, each question of a survey gives the same
# columns, so that they stack with rbind().
personal_columns <- function(people, columns) {
  others <- setdiff(names(people$data), c(people$column, columns))
  if (length(others) == 0) {
    return(others)
  }
  ranked <- ranked_columns(people)
  left <- intersect(others, ranked)
  if (length(left) > 0) {
    inform_judgr("other_rankings", c(
      "Left out {.val {left}}, which seem{?s/} to hold other rankings.",
      i = "Choose the columns to keep with {.arg keep}."
    ))
  }
  others[!without_text_suffix(others) %in% c(columns, ranked)]
}

# The columns of every ranking question, in any of the layouts.
ranked_columns <- function(people) {
  data <- people$data[setdiff(names(people$data), people$column)]
  plain <- vapply(data, \(x) is.atomic(x) && is.null(dim(x)), NA)
  listed <- vapply(data, \(x) is.list(x) && !is.data.frame(x), NA)
  people$data <- utils::head(data, 200)
  cells <- lapply(answer_cells(people, names(data)[plain]), cell_text)
  whole <- vapply(cells, function(x) {
    isTRUE(mean(grepl("([;|>,]).+\\1", x[!is.na(x)])) > 0.5)
  }, NA)
  names <- names(cells)[!whole]
  blocks <- c(
    split(names, question_stem(names)), split(names, sub("[0-9]+$", "", names)),
    list(names[is_place(names)]), rank_runs(cells[names])
  )
  blocks <- Filter(function(block) is_one_ranking(cells[block]), blocks)
  c(names(data)[listed], names(cells)[whole], unlist(blocks, use.names = FALSE))
}

# Runs of k neighbouring columns whose largest number is k, from 3 up.
rank_runs <- function(cells) {
  top <- vapply(cells, function(x) {
    max(suppressWarnings(as.double(x[!is.na(x)])), 0)
  }, double(1))
  lapply(seq_along(top), function(first) {
    most <- cummax(top[first:length(top)])
    size <- match(TRUE, most == seq_along(most) & most >= 3, nomatch = 0)
    names(cells)[first - 1 + seq_len(size)]
  })
}

# Do some columns of text share ranks or items, which few people give twice?
is_one_ranking <- function(cells) {
  given <- unlist(cells, use.names = FALSE)
  person <- sequence(lengths(cells))[!is.na(given)]
  column <- rep(seq_along(cells), lengths(cells))[!is.na(given)]
  given <- given[!is.na(given)]
  if (!anyDuplicated(person)) {
    return(FALSE)
  }
  value <- match(given, given)
  scores <- !anyNA(suppressWarnings(as.double(given))) &&
    !all(given %in% seq_along(cells)) && !all(is_place(names(cells)))
  shared <- value %in% value[column != column[value]]
  twice <- unique(person[duplicated(pair_ids(person, value))])
  !scores && all(column %in% column[shared]) &&
    length(twice) <= 0.2 * length(unique(person))
}
