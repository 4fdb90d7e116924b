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
    used <- without_text_suffix(names(data)) %in% columns
    kept <- data[setdiff(names(data)[!used], c(people$column, columns))]
    # The fits look for this, and programs add their own with cbind().
    taken <- c(taken, "task")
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
