# Labelled vectors are read through their attributes, because haven's methods
# are absent when such a vector comes from a saved file.

value_labels <- function(x) {
  labels <- attr(x, "labels", exact = TRUE)
  if (is.atomic(labels) && !is.null(names(labels)) && !is.factor(x)) labels
}

question_text <- function(x) {
  label <- attr(x, "label", exact = TRUE)
  if (rlang::is_string(label) && nzchar(label)) label
}

# Which values has SPSS declared to be codes for a missing answer?
is_missing_code <- function(x) {
  codes <- attr(x, "na_values", exact = TRUE)
  range <- attr(x, "na_range", exact = TRUE)
  if (is.null(codes) && is.null(range)) {
    return(FALSE)
  }
  values <- as.vector(unclass(x))
  missing <- values %in% codes
  if (!is.null(range)) {
    missing[which(values >= range[[1]] & values <= range[[2]])] <- TRUE
  }
  missing
}

#' A labelled vector as the labels that its codes stand for
#'
#' @param x Vector. One that is not labelled is returned as it is.
#' @return A factor in the order of the codes, or the bare codes if none has a
#'   label. Codes that share a label stay apart.
#' @noRd
apply_value_labels <- function(x) {
  labels <- value_labels(x)
  if (is.null(labels) && !inherits(x, "haven_labelled")) {
    return(x)
  }
  values <- as.vector(unclass(x))
  values[is_missing_code(x)] <- NA
  if (!any(labels %in% values[!is.na(values)])) {
    return(values)
  }
  codes <- sort(unique(c(values, unname(labels))), method = "radix")
  text <- names(labels)[match(codes, labels)]
  bare <- is.na(text) | text == ""
  text[bare] <- label_text(codes[bare])
  shared <- text %in% text[duplicated(text)]
  text[shared] <- paste0(text[shared], " (", label_text(codes[shared]), ")")
  droplevels(factor(match(values, codes), seq_along(codes), text))
}
