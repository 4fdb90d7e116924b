# Orderings in a list, in delimited cells or in columns, each read into a data
# frame like that of `split_cells()`.

listed_places <- function(orders, who, call) {
  is_flat <- function(x) is.null(x) || is.atomic(x) && is.null(dim(x))
  valid <- vapply(orders, function(x) {
    is_flat(x) || rlang::is_bare_list(x) && all(vapply(x, is_flat, logical(1)))
  }, logical(1))
  if (!all(valid)) {
    abort_judgr("data", "The ordering of participant
      {.val {label_text(who[!valid][1])}} must be a vector of items, not
      {.obj_type_friendly {orders[!valid][[1]]}}.", call = call)
  }
  positions <- lapply(orders, function(x) rep(seq_along(x), lengths(x)))
  pieces <- lapply(orders, function(x) if (is.list(x)) x else list(x))
  without_empty(
    rep(seq_along(orders), lengths(positions)),
    join_items(unlist(pieces, recursive = FALSE)), as.integer(unlist(positions))
  )
}

delimited_places <- function(x, sep, call) {
  text <- cell_text(x)
  # In a file with semicolons, the order "4,2" was read as a decimal.
  if (identical(sep, ",") && is.numeric(x)) text <- chartr(".", ",", text)
  if (identical(sep, ",") && are_arrays(text)) sep <- NULL
  sep <- sep %||% find_separator(text, "Give it as {.arg sep}. If each place has
    its own column, select them all in {.arg places}.", call)
  placed <- split_cells(text, sep, call)
  if (nrow(placed) > 0 && !anyDuplicated(placed$cell)) {
    warn_judgr("separator", c(
      "No cell lists more than one item.",
      i = "Check {.arg sep} against {.val {excerpt(placed$item[[1]])}}."
    ))
  }
  placed
}

column_places <- function(data, sep, call) {
  placed <- without_empty(
    rep(seq_len(nrow(data)), ncol(data)), join_items(data),
    rep(seq_along(data), each = nrow(data))
  )
  if (is.null(sep)) {
    return(placed)
  }
  tied <- split_cells(label_text(placed$item), sep, call)
  placed <- vctrs::vec_slice(placed, tied$cell)
  placed$item <- tied$item
  placed
}

# Items stay numbers if all are plain numbers; otherwise they are text.
join_items <- function(pieces) {
  plain <- vapply(pieces, function(x) {
    !is.object(x) && (is.numeric(x) || all(is.na(x)))
  }, logical(1))
  if (all(plain)) {
    return(unlist(pieces, use.names = FALSE) %||% logical())
  }
  cell_text(unlist(lapply(pieces, function(x) {
    replace(label_text(x), is.na(apply_value_labels(x)), NA)
  }), use.names = FALSE))
}

without_empty <- function(cell, item, position) {
  places <- vctrs::data_frame(cell = cell, item = item, position = position)
  vctrs::vec_slice(places, !is.na(item))
}
