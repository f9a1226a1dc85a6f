"""From claims and a layout to a shape with bounds and rules. It begins in `solver`.

site, names, legend                    which variables and letters a claim is about
formulas, values, texts                what each kind of claim does to them
distinct, rows, graphs
enforcing, elements, sums, counts      from a rule on variables to bounds, options and tests
hunches                                usual rules to try if a validator refuses an input
bounds                                 the bounds with which a value can be chosen
filling, spelling, borrowing, room     what is left unsaid, and what the rules imply
"""
