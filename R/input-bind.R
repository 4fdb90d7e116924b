#' Stack the tables of several files and give each column its type
#'
#' Types are settled after stacking, so that "007" in one file keeps "12" in
#' another as text.
#'
#' @param tables List of tables from `read_table()`.
#' @param na The user's argument.
#' @param call Environment of the function that the user called.
#' @return A table.
#' @noRd
bind_tables <- function(tables, na, call) {
  written <- lapply(tables, function(table) names(table$columns))
  spelled <- common_spelling(written)
  names <- unique(unlist(spelled))
  for (name in if (is.list(na)) names(na)) {
    find_column(rlang::set_names(names), name, "na", call = call)
  }
  sizes <- vapply(tables, function(table) table$n_rows, integer(1))
  places <- lapply(spelled, match, x = names)
  # jsPsych writes "null" for no value. Elsewhere it may name a condition.
  missing <- c(missing_text, if ("trial_index" %in% names) "null")
  if (all(lengths(lapply(tables, `[[`, "typed")))) missing <- NULL
  columns <- lapply(seq_along(names), function(j) {
    pieces <- Map(function(table, at) table$columns[[at[[j]]]], tables, places)
    codes <- c(tables[[1]]$codes, if (is.list(na)) na[[names[[j]]]] else na)
    spared <- !is.list(na) && grepl(numbering_columns, names[[j]], perl = TRUE)
    bind_column(pieces, sizes, names[[j]], codes, spared, missing)
  })
  respelled <- unlist(spelled)[unlist(spelled) != unlist(written)]
  list(
    columns = rlang::set_names(lapply(columns, `[[`, "values"), names),
    n_rows = sum(sizes),
    notes = rbind(
      do.call(rbind, lapply(tables, `[[`, "notes")),
      do.call(rbind, lapply(columns, `[[`, "notes")),
      note("case", 1L, respelled)
    )
  )
}

# "Rating" in one file and "rating" in another are one column, unless a file
# has both. Kept apart, one participant's ratings would all look missing.
common_spelling <- function(written) {
  keys <- lapply(written, fold_text)
  distinct <- unlist(lapply(keys, function(key) key[duplicated(key)]))
  all_names <- unlist(written)
  all_keys <- unlist(keys)
  Map(function(names, key) {
    ifelse(key %in% distinct, names, all_names[match(key, all_keys)])
  }, written, keys)
}

# Trial 9 and participant 9 are no missing answers.
numbering_columns <- paste0(
  "(?i)(^|[ _.])(id|participant|subject|stimulus|trial|index|number|this\\w*N",
  "|run|block|session)$"
)

# `pieces` has one vector for each file, or NULL where it lacks the column. They
# lose their `codes` unless `spared`, and keep their type if nothing is
# `missing`.
bind_column <- function(pieces, sizes, name, codes, spared, missing) {
  absent <- vapply(pieces, is.null, logical(1))
  label <- unique(unlist(lapply(pieces, question_text)))
  if (length(label) > 1) {
    warn_judgr("question_text", c(
      "Column {.val {name}} has different question text in different files.",
      i = "Check that {.val {label}} are the same question."
    ))
    label <- NULL
  }
  pieces <- lapply(pieces, \(x) {
    if (is.null(attributes(x))) x else `attr<-`(x, "label", NULL)
  })
  kind <- tryCatch(vctrs::vec_ptype_common(!!!pieces), condition = \(e) NULL)
  recoded <- anyDuplicated(names(value_labels(kind))) & length(pieces) > 1
  typed <- all(!is.null(kind), is.null(missing) | is.object(kind), !recoded)
  if (!typed) pieces <- lapply(pieces, piece_text)
  like <- pieces[!absent][[1]]
  pieces[absent] <- lapply(sizes[absent], vctrs::vec_init, x = like)
  values <- if (length(pieces) > 1) vctrs::vec_c(!!!pieces) else pieces[[1]]
  coded <- is_code(values, codes)
  if (!spared && any(coded)) values[coded] <- NA
  column <- if (typed) list(values = values) else type_column(values, missing)
  attr(column$values, "label") <- label
  c(column, list(notes = rbind(
    note(if (spared) "spared" else "na", sum(coded), name),
    note("words", 1L, column$words)
  )))
}

# Where files code a column differently, only the value labels are comparable.
piece_text <- function(x) {
  x <- apply_value_labels(x)
  if (is.double(x) && !is.object(x)) exact_text(x) else as.character(x)
}
