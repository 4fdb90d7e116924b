#' Find the columns of further random factors
#'
#' @param data Tibble.
#' @param selection Quosure: the user's `groups`.
#' @param columns List from `rating_columns()`.
#' @param call Environment of the function that the user called.
#' @return Character vector, or `NULL`.
#' @noRd
group_columns <- function(data, selection, columns, call) {
  if (is.null(held_value(data, selection, NA)) ||
    rlang::quo_is_null(selection)) {
    return(NULL)
  }
  if (rlang::is_formula(rlang::quo_get_expr(selection))) {
    abort_judgr("column", c(
      "{.arg groups} takes columns, not a formula.",
      i = "Write {.code groups = verb}, or {.code groups = c(site, speaker)}."
    ), call = call)
  }
  names <- unname(find_columns(data, selection, "groups", call))
  used <- unlist(columns[c("rating", "stimulus", "participant", "trial")])
  used <- used[used %in% names]
  if (length(used) > 0) {
    abort_judgr("column", c(
      "{.arg groups} has {.val {used[[1]]}}, which is the
       {.arg {names(used)[[1]]}}.",
      i = "Participants and stimuli are always random. Name only others."
    ), call = call)
  }
  names
}

#' Add further random factors to the trials
#'
#' A trial that is only context has no level, and so may one with no rating.
#'
#' @param trials List from `add_covariates()`.
#' @param names Character vector of columns.
#' @param needed Flag: must every rating have a level?
#' @inheritParams group_columns
#' @return `trials`, with `groups`: a list, named "groups:1" onward, of each
#'   one's column `name`, its `labels`, and each trial's `index` in them.
#' @noRd
add_groups <- function(trials, data, names, call, needed = TRUE) {
  groups <- lapply(names, function(name) {
    x <- data[[find_column(data, name, "groups", NULL, "newdata", call)]]
    check_plain_column(x, name, call)
    absent <- is.na(x) | trimws(label_text(x)) %in% c(NA, "", no_value)
    lacking <- absent & !is.na(trials$rating)[order(trials$row)]
    if (needed && any(lacking)) {
      who <- trials$participants[trials$person[order(trials$row)]]
      abort_missing_cells(lacking, name, who, call)
    }
    known <- !absent[trials$row] & !left_out(trials)
    found <- column_labels(vctrs::vec_slice(x, trials$row[known]), name)
    index <- replace(rep(NA_integer_, length(known)), known, found$index)
    list(name = name, labels = found$labels, index = index)
  })
  names(groups) <- sprintf("groups:%d", seq_along(groups))
  if (length(groups) > 0) trials$groups <- groups
  trials
}

#' Refuse a group that the ratings cannot tell from something else
#' @inheritParams add_groups
#' @noRd
check_groups <- function(trials, call) {
  rated <- !is.na(trials$rating)
  parting <- function(index) as.vector(vctrs::vec_group_id(index[rated]))
  others <- lapply(list(
    "has only one value" = 0L * trials$person,
    "has a value for each rating" = seq_along(rated),
    "is the same as the participants" = trials$person,
    "is the same as the stimuli" = trials$stimulus,
    "has a value for each participant's each stimulus" = trials$cell
  ), parting)
  for (group in trials$groups) {
    own <- parting(group$index)
    same <- names(Filter(function(other) identical(other, own), others))
    if (length(same) > 0) {
      abort_judgr("groups", c(
        "In {.arg groups}, {.val {group$name}} {same[[1]]}.",
        i = "It adds nothing to the model: leave it out."
      ), call = call)
    }
    others[[sentence("is the same as {.val {group$name}}")]] <- own
  }
}
