/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "matrix.h"

#include <math.h>
#include <string.h>

DissolveMatrix
dissolve_matrix_concat (DissolveMatrix first, DissolveMatrix second)
{
  DissolveMatrix both = { 0 };

  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      for (gint i = 0; i < 3; i++)
        both.rows[row][column] += second.rows[row][i] * first.rows[i][column];
  return both;
}

static gdouble
cofactor (const DissolveMatrix *matrix, gint row, gint column)
{
  const gdouble *one = matrix->rows[(row + 1) % 3],
                *other = matrix->rows[(row + 2) % 3];
  const gint left = (column + 1) % 3, right = (column + 2) % 3;

  return one[left] * other[right] - one[right] * other[left];
}

DissolveMatrix
dissolve_matrix_invert (DissolveMatrix matrix)
{
  DissolveMatrix inverse = { 0 };
  gdouble determinant = 0;

  for (gint column = 0; column < 3; column++)
    determinant += matrix.rows[0][column] * cofactor (&matrix, 0, column);
  for (gint row = 0; isnormal (determinant) && row < 3; row++)
    for (gint column = 0; column < 3; column++)
      inverse.rows[column][row] = cofactor (&matrix, row, column) / determinant;
  return inverse;
}

void
dissolve_matrix_apply (const DissolveMatrix *matrix, gdouble column[3])
{
  gdouble result[3] = { 0 };

  for (gint row = 0; row < 3; row++)
    for (gint i = 0; i < 3; i++)
      result[row] += matrix->rows[row][i] * column[i];
  memcpy (column, result, sizeof result);
}
