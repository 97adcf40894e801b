# Regenerates reference.json. From this folder, with the project's Python on the PATH:
#   LC_ALL=C.UTF-8 Rscript reference.R        (needs psych and jsonlite)
dataset <- function(name) {
  code <- sprintf("import jigen, numpy, sys; numpy.savetxt(sys.stdout, jigen.datasets.%s(False))", name)
  unname(as.matrix(read.table(text = system2("python", c("-c", shQuote(code)), stdout = TRUE))))
}
plain <- function(x) matrix(as.numeric(x), nrow(x))

components <- function(X, scale) {
  fit <- prcomp(X, scale. = scale)
  keep <- seq_len(min(nrow(X) - 1, ncol(X)))
  # The largest element of each eigenvector is positive; a tie goes to the first.
  signs <- apply(fit$rotation[, keep], 2, function(u) sign(u[abs(u) >= max(abs(u)) * (1 - 1e-9)][1]))
  scores <- fit$x[, keep] %*% diag(signs)
  list(eigenvalues = fit$sdev[keep]^2, eigenvectors = plain(fit$rotation[, keep] %*% diag(signs)),
       loadings = plain(cor(X, scores)), first_scores = scores[1, ])
}

# factanal's order and signs, with the factor correlations and one row of scores to match.
solution <- function(L, unrotated, X) {
  L <- plain(L)[, order(-colSums(L^2)), drop = FALSE]
  L <- L %*% diag(sign(colSums(L)), ncol(L))
  Phi <- solve(crossprod(qr.solve(unrotated, L)))
  out <- list(loadings = L, factor_correlations = Phi)
  if (is.null(X)) return(out)
  weighted <- L / (1 - rowSums(unrotated^2))
  c(out, list(regression = psych::factor.scores(X, L, Phi, method = "Thurstone")$scores[1, ],
              bartlett = drop(scale(X)[1, ] %*% weighted %*% solve(crossprod(L, weighted)))))
}

factors <- function(R, n, k, X = NULL) {
  # By default factanal, varimax and promax stop about three digits short of their optimum.
  fit <- factanal(covmat = R, n.obs = n, factors = k, rotation = "none",
                  control = list(opt = list(factr = 10, maxit = 10000)))
  L <- plain(fit$loadings)
  A <- if (k > 1) plain(varimax(L, eps = -1)$loadings) else L
  P <- if (k > 1) promax(A)$loadings else L
  list(n_factors = k, uniquenesses = unname(fit$uniquenesses), objective = fit$criteria[[1]],
       chi_square = unname(fit$STATISTIC), df = fit$dof, p_value = unname(fit$PVAL),
       none = solution(L, L, X), varimax = solution(A, L, X), promax = solution(P, L, X))
}

adequacy <- function(R, n) {
  kmo <- psych::KMO(R)
  test <- psych::cortest.bartlett(R, n)
  list(kmo = kmo$MSA, msa = unname(kmo$MSAi), chi_square = test$chisq, p_value = test$p.value)
}

wine <- dataset("wine")
survey <- dataset("survey")
tests <- dataset("holzinger_swineford")
both <- function(name) with(list(X = dataset(name)), list(S = components(X, FALSE), R = components(X, TRUE)))
reference <- list(
  software = list(R = as.character(getRversion()), psych = as.character(packageVersion("psych"))),
  pca = sapply(c("employees", "three_points", "students", "wine"), both, simplify = FALSE),
  factors = list(wine = lapply(2:3, function(k) factors(cor(wine), 178, k, wine)),
                 survey = list(factors(cor(survey), 300, 3, survey)),
                 holzinger_swineford = lapply(1:3, function(k) factors(tests, 301, k))),
  adequacy = list(wine = adequacy(cor(wine), 178), holzinger_swineford = adequacy(tests, 301)),
  rmsea = psych::fa(tests, 3, n.obs = 301, fm = "ml", rotate = "none")$RMSEA[[1]],
  varimax_without_normalizing = with(list(L = factors(tests, 301, 3)$none$loadings),
    solution(varimax(L, normalize = FALSE, eps = -1)$loadings, L, NULL)$loadings)
)
jsonlite::write_json(reference, "reference.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)
