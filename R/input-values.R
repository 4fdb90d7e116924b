#' Read a column as numbers
#'
#' Text and factors are read by the one number in each label, and an ordered
#' factor of words by the order of its levels. A labelled vector is read by its
#' codes.
#'
#' @param x Vector: the column.
#' @param column String: its name.
#' @param who Vector of participants, as long as `x`, or `NULL`.
#' @param allow_missing Flag.
#' @param call Environment of the function that the user called.
#' @return Double vector, finite or `NA`.
#' @noRd
column_numbers <- function(x, column, who = NULL, allow_missing = TRUE,
                           call = caller_env()) {
  check_plain_column(x, column, call)
  declared <- is_missing_code(x)
  labels <- value_labels(x)
  if (inherits(x, "integer64")) x <- as.character(x)
  if (!is.factor(x)) x <- as.vector(unclass(x))
  if (any(declared)) x[declared] <- NA
  unanswered <- "(?i)^(do.?n.?t know|refus|no answer|prefer not|not applic|n/a)"
  refuse_codes(
    x, intersect(unname(labels[grepl(unanswered, names(labels))]), x), column,
    who, "take its label off.", call, rule = "has a code labelled as no answer"
  )
  values <- if (is.factor(x) || is.character(x)) {
    word_numbers(x, column, who, call)
  } else {
    as.double(x)
  }
  if (any(is.infinite(values))) {
    abort_cells("infinite", "must not hold infinite values", values,
      is.infinite(values), column, who,
      call = call
    )
  }
  if (anyNA(values)) {
    if (!allow_missing) abort_missing_cells(is.na(values), column, who, call)
    values[is.na(values)] <- NA
  }
  values
}

# Each distinct text is read once.
word_numbers <- function(x, column, who, call) {
  distinct <- if (is.factor(x)) levels(x) else unique(x)
  index <- if (is.factor(x)) as.integer(x) else match(x, distinct)
  text <- trim_text(distinct)
  absent <- is.na(text) | text %in% c(missing_text, "null", "NaN")
  used <- !absent & tabulate(index, length(text)) > 0
  numbers <- text_numbers(text)
  if (!anyNA(numbers[used])) {
    return(numbers[index])
  }
  scores <- if (is.ordered(x)) level_scores(numbers, absent)
  if (decimal_mark(setdiff(text[used], missing_words), ",") == "decimal") {
    numbers <- text_numbers(chartr(",", ".", text))
  } else if (!is.null(scores)) {
    inform_judgr("levels", "Scored the levels of {.val {column}} in equal steps:
      {excerpt(paste(text[!absent], '=', scores[!absent]), 60)}.")
    return(scores[index])
  }
  worded <- used & is.na(text_numbers(text))
  unread <- used & is.na(numbers) & !text %in% missing_words
  numbers[unread] <- sole_numbers(text[unread])
  unanswered <- grepl("^\\[?[{]\"[^\"]*\":(\"\"|null)[}]]?$", text)
  bad <- unread & is.na(numbers) & !unanswered
  if (any(bad) || all(is.na(numbers[used]))) {
    abort_cells("not_numeric", "must hold numbers", x,
      index %in% which(if (any(bad)) bad else used), column, who,
      hint = number_hint(text[used], text[bad], column), call = call
    )
  }
  inform_readings(text[worded], numbers[worded], column)
  numbers[index]
}

inform_readings <- function(text, numbers, column) {
  commas <- all(grepl("^[-+]?[0-9]*,[0-9]+$", text))
  text <- paste(encodeString(excerpt(text), quote = "\""), "as", numbers)
  inform_judgr(
    if (commas) "decimal_comma" else "numbers",
    "In column {.val {column}}, read
     {cli::cli_vec(text, list('vec-trunc' = 8))}."
  )
}

# Levels count up from 1, or in step with those that are numbers, as in
# "none", "1", "2", "worst". NULL if those do not fit equal steps.
level_scores <- function(numbers, absent) {
  steps <- ifelse(absent, NA, cumsum(!absent))
  shift <- unique((numbers - steps)[!is.na(numbers)])
  if (length(shift) <= 1) steps + c(shift, 0)[[1]]
}

# What to do about words of these kinds, where numbers should be.
word_hints <- c(
  '^[{]"' = "A cell with several answers needs a row for each: read the file
    with recipe = \"jspsych_survey\".",
  '^\\[[{]"' = "That is JSON. Take the answer out with jsonlite::fromJSON().",
  "[0-9]:[0-9]{2}" = "If these are times, convert them with as.POSIXct().",
  "^[-+]?[0-9.]*,[0-9,.]+$" = "A comma here could mark decimals, thousands or
    several answers. Write the numbers with a decimal point and no other marks."
)

# What to do about a column's distinct values, `text`, of which some are
# `words`.
number_hint <- function(text, words, column) {
  kind <- Find(function(kind) any(grepl(kind, words)), names(word_hints))
  c(word_hints[kind], if (is.null(kind)) c(
    if (is_word_scale(text)) likert_hint(text, column),
    "Remove rows that are not trials, such as instructions. If a word means no
     answer, name it in `na` when you read the file."
  ))
}

# Could these distinct values be the points of a scale?
is_word_scale <- function(text) {
  length(text) <= 12 && all(nchar(text) <= 100) &&
    sum(is.na(sole_numbers(chartr(",", ".", text)))) > 1
}

likert_hint <- function(text, column) {
  name <- encodeString(column, quote = "\"")
  levels <- toString(encodeString(text, quote = "\""))
  paste0(
    "If these are the points of a scale, give their order. Rearrange the ",
    "levels here from lowest to highest, and add any that nobody chose: ",
    "data[[", name, "]] <- factor(data[[", name, "]], levels = c(", levels,
    "), ordered = TRUE)"
  )
}

#' Code a column of labels as integers
#'
#' @param hint String: another way on, if a label is missing.
#' @inheritParams column_numbers
#' @return List: `labels`, the distinct values in their own type (a factor for
#'   a labelled vector), sorted the same way in every locale; and `index`, each
#'   row's place in `labels`.
#' @noRd
column_labels <- function(x, column, who = NULL, hint = NULL,
                          call = caller_env()) {
  check_plain_column(x, column, call)
  x <- apply_value_labels(x)
  labels <- vctrs::vec_unique(unname(x))
  attr(labels, "label") <- NULL
  key <- if (is.character(labels)) enc2utf8(labels) else labels
  labels <- vctrs::vec_slice(labels, order(unclass(key), method = "radix"))
  index <- vctrs::vec_match(x, labels)
  worded <- is.character(labels) || is.factor(labels)
  folded <- if (worded) fold_text(as.character(labels))
  absent <- if (worded) folded %in% c(NA, "", "n/a") else is.na(labels)
  if (any(absent)) abort_missing_cells(absent[index], column, who, call, hint)
  folded <- sub("(?<=[a-z])[.]$", "", folded, perl = TRUE)
  if (anyDuplicated(folded)) inform_similar(labels, folded, column)
  list(labels = labels, index = index)
}

inform_similar <- function(labels, folded, column) {
  clashes <- unique(folded[duplicated(folded)])
  inform_judgr("similar_labels", c(
    "!" = "Labels in column {.val {column}} differ only in case, spaces or
           punctuation:
           {.val {as.character(labels[folded == clashes[[1]]])}}.",
    i = if (length(clashes) > 1) "{length(clashes)} labels have such a twin.",
    i = "They are treated as different. If they are the same, spell them alike."
  ))
}

check_plain_column <- function(x, column, call) {
  if (!is.atomic(x) || !is.null(dim(x)) || is.complex(x) || is.raw(x)) {
    abort_judgr("column", "Column {.val {column}} must hold one number or label
      per row, not {.obj_type_friendly {x}}.", call = call)
  }
  if (inherits(x, "integer64") && !isNamespaceLoaded("bit64")) {
    abort_judgr("column", c(
      "Column {.val {column}} holds 64-bit integers.",
      i = "Run {.code library(bit64)} so that R can read them."
    ), call = call)
  }
}

abort_missing_cells <- function(bad, column, who, call, hint = NULL) {
  abort_cells("missing", "must not have missing values", NULL, bad, column, who,
    hint = c("Fill those cells in, or remove their rows.", hint), call = call
  )
}

#' Report the first bad cell of a column, and how many there are
#'
#' @param class String: the condition's class.
#' @param rule String: completes "Column x ...".
#' @param x Vector of the values to quote, or `NULL`.
#' @param bad Logical vector: which rows break the rule.
#' @param hint Character vector of plain text, or `NULL`.
#' @inheritParams column_numbers
#' @noRd
abort_cells <- function(class, rule, x, bad, column, who, hint = NULL, call) {
  hint <- gsub("\n +", " ", hint)
  abort_judgr(class, c(
    "Column {.val {column}} {rule}.",
    x = paste0(
      "Row {which.max(bad)}",
      if (!is.null(who)) " (participant {.val {label_text(who[bad][1])}})",
      if (is.null(x)) " is empty" else " has {.val {label_text(x[bad][1])}}",
      if (sum(bad) > 1) "; {sum(bad)} rows are affected", "."
    ),
    rlang::set_names(sprintf("{hint[[%d]]}", seq_along(hint)), "i")
  ), call = call)
}
