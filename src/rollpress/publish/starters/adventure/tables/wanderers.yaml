title: Who comes
columns: [Who, Doing what]
entries:
  - ["d4 [[Door Warden|wardens]]", Turning out every pocket that they find]
  - ["d4 [[Door Warden|wardens]]", "Carrying a sleeping miller, bed and all"]
  - ["A [[Wax Mourner]]", Practising a wave]
  - ["A [[Drone Gallant]]", "Lost, and calling it a patrol"]
  - ["The [[Ledger Moth]]", Following the sound of your names]
  - ["The [[Night Nurse]]", "Counting heads, and getting too many"]
