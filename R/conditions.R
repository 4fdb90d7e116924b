#' Signal classed conditions
#'
#' `message` is a cli template. Users' labels go in through `{}`, never through
#' `paste()`, so that braces in a label stay text.
#'
#' @param class String. The condition gets the classes `judgr_error_<class>`
#'   and `judgr_error`, and likewise for warnings and messages.
#' @param message Character vector of cli bullets.
#' @param call Environment of the function that the user called.
#' @param env Environment in which `message` is interpolated.
#' @param ... Passed to [cli::cli_abort()].
#' @noRd
abort_judgr <- function(class, message, ..., call = caller_env(),
                        env = parent.frame()) {
  cli::cli_abort(
    message, ...,
    class = condition_classes("error", class), call = call, .envir = env
  )
}

warn_judgr <- function(class, message, env = parent.frame()) {
  cli::cli_warn(
    message,
    class = condition_classes("warning", class), .envir = env
  )
}

inform_judgr <- function(class, message, env = parent.frame()) {
  cli::cli_inform(
    message,
    class = condition_classes("message", class), .envir = env
  )
}

condition_classes <- function(kind, class) {
  paste0("judgr_", kind, c(paste0("_", class), ""))
}
