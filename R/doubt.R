#' One doubt, in a list of one so that `c()` joins it to others
#'
#' @param kind String.
#' @param template String: the message, as a cli template.
#' @param participants,items Vectors of the labels concerned.
#' @param env Environment in which the template is filled in.
#' @noRd
doubt <- function(kind, template, participants = character(),
                  items = character(), env = parent.frame()) {
  rlang::set_names(list(list(
    message = sentence(template, env),
    participants = unique(label_text(participants)),
    items = unique(label_text(items))
  )), kind)
}

#' The messages of some doubts, named by kind
#' @param found List of `doubt()`s.
#' @noRd
doubt_messages <- function(found) {
  unlist(lapply(found, `[[`, "message"))
}

doubt_table <- function(found) {
  column <- function(name) unname(lapply(found, `[[`, name))
  tibble::tibble(
    kind = as.character(names(found)),
    message = as.character(doubt_messages(found)),
    participants = column("participants"), items = column("items")
  )
}

#' @param messages Character vector.
#' @noRd
write_doubts <- function(messages) {
  if (length(messages) > 0) {
    writeLines("")
    write_wrapped(paste("!", messages))
  }
}
