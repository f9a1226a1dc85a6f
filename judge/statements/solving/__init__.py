"""From claims and a layout to a shape with bounds and rules. It begins in `solver`.

site, names                       which variables a claim is about
formulas, values, texts, rows,
graphs                            what each kind of claim does to them
enforcing, limits, sums, wholes   from a formula on variables to bounds and tests
elements                          formulas that compare elements of one row or column
bounds                            the bounds with which a value can be chosen
completing                        what the rules imply, and what only the samples show
"""
