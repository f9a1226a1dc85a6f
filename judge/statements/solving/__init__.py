"""From claims and a layout to a shape with bounds and rules. It begins in `solver`.

site, names                            which variables a claim is about
formulas, values, texts, rows, graphs  what each kind of claim does to them
enforcing, sums                        from a formula on variables to bounds, options and tests
bounds                                 the bounds with which a value can be chosen
filling, spelling, room                what is left unsaid, and what the rules imply
"""
