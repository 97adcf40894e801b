# Writes r_values.json, the values from R that mismatch.md compares with.
# Run in this folder: Rscript r_values.R (needs psych, GPArotation and jsonlite).
#
# holzinger_swineford.csv is the correlation matrix of nine tests taken by 301 pupils
# (Holzinger and Swineford, 1939; x1 to x9 in lavaan's data set).

plain <- function(x) unname(unclass(x)[, , drop = FALSE])

# Principal components of five rows.
five <- cbind(x1 = c(1, 2, 3, 4, 5), x2 = c(2, 1, 4, 3, 5))
pc <- prcomp(five, scale. = TRUE)
pr <- princomp(five, cor = TRUE)
ps <- psych::principal(five, nfactors = 2, rotate = "none")
pca <- list(
  prcomp = list(
    eigenvalues = pc$sdev^2, sdev = pc$sdev, loadings = plain(pc$rotation), scores = plain(pc$x),
    default_eigenvalues = prcomp(five)$sdev^2
  ),
  princomp = list(
    eigenvalues = unname(pr$sdev^2), loadings = plain(pr$loadings), scores = plain(pr$scores),
    default_eigenvalues = unname(princomp(five)$sdev^2)
  ),
  principal = list(
    eigenvalues = ps$values, loadings = plain(ps$loadings), scores = plain(ps$scores),
    default_rotation = formals(psych::principal)$rotate
  )
)

# The six students, analysed with each function's defaults.
students <- cbind(
  japanese = c(2, 9, 8, 7, 2, 5), maths = c(2, 8, 3, 1, 9, 4),
  science = c(3, 10, 2, 3, 8, 5), social = c(1, 9, 7, 8, 2, 5)
)
first <- function(loadings) unname(loadings[, 1])
on_students <- list(
  data = students,
  default_eigenvalues = list(
    prcomp = prcomp(students)$sdev^2,
    princomp = unname(princomp(students)$sdev^2),
    principal = psych::principal(students)$values
  ),
  first_loadings = list(
    prcomp = first(prcomp(students)$rotation),
    princomp = first(princomp(students)$loadings),
    principal = first(psych::principal(students)$loadings),
    principal_cov = first(psych::principal(students, cor = "cov")$loadings)
  )
)

# Factors of the nine tests.
R <- as.matrix(read.csv("holzinger_swineford.csv"))
rownames(R) <- colnames(R)
n <- 301
ml <- function(m, ...) factanal(covmat = R, factors = m, n.obs = n, ...)
psych_fa <- function(...) {
  fit <- psych::fa(R, nfactors = 3, n.obs = n, ...)
  list(loadings = plain(fit$loadings), method = fit$fm, rotation = fit$rotation)
}
unrotated <- plain(ml(3, rotation = "none")$loadings)
varimax_fit <- ml(3)
promax_fit <- ml(3, rotation = "promax")

# factanal computes the factor correlations only when it prints them.
printed <- capture.output(print(promax_fit))
printed_phi <- read.table(text = printed[grep("Factor Correlations", printed) + 1:4])

# Scores need rows. These simulated rows have exactly the correlation matrix R,
# so the weights that turn them into scores do not depend on the random numbers.
set.seed(1)
noise <- scale(matrix(rnorm(n * 9), n))
Z <- noise %*% solve(chol(cor(noise))) %*% chol(R)
scored <- factanal(Z, 3, rotation = "promax", scores = "regression")
psych_scored <- psych::fa(Z, 3, fm = "ml", rotate = "Promax", scores = "regression")

four <- function(fit) {
  list(objective = fit$criteria[["objective"]], uniquenesses = unname(fit$uniquenesses))
}
starts <- matrix(runif(9 * 50, 0.05, 0.95), 9)

values <- list(
  versions = list(
    R = paste(R.version$major, R.version$minor, sep = "."),
    psych = packageDescription("psych")$Version,
    GPArotation = packageDescription("GPArotation")$Version
  ),
  five = five,
  pca = pca,
  students = on_students,
  correlation = plain(R),
  factanal = list(
    varimax = plain(varimax_fit$loadings),
    chi_square = unname(varimax_fit$STATISTIC),
    promax = plain(promax_fit$loadings),
    printed_phi = plain(as.matrix(printed_phi)),
    score_weights = plain(qr.solve(Z, scored$scores)),
    four_default = four(ml(4)),
    four_many_starts = four(ml(4, start = starts))
  ),
  gparotation_varimax = plain(GPArotation::Varimax(unrotated)$loadings),
  psych = list(
    default = psych_fa(),
    principal = list(loadings = plain(psych::principal(R, nfactors = 3)$loadings)),
    minres = psych_fa(rotate = "varimax"),
    pa = psych_fa(fm = "pa", rotate = "varimax"),
    ml = psych_fa(fm = "ml", rotate = "varimax"),
    promax = psych_fa(fm = "ml", rotate = "promax"),
    Promax = psych_fa(fm = "ml", rotate = "Promax"),
    score_weights = plain(qr.solve(Z, psych_scored$scores))
  )
)
jsonlite::write_json(values, "r_values.json", digits = 8, auto_unbox = TRUE, pretty = TRUE)
