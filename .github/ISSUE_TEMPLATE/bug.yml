name: Bug report
description: Something in Referee Kit went wrong.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: Say what you did, as GM or as a player, what you expected, and what you got.
    validations:
      required: true
  - type: textarea
    id: self-check
    attributes:
      label: The self-check
      description: >-
        As GM, run Self-check from the kit's home window or from Foundry's settings, with a player connected if you can.
        Paste its text for a bug report here. If it will not run, give your versions of Foundry, the game system and the kit.
      render: text
    validations:
      required: true
  - type: textarea
    id: console
    attributes:
      label: Errors in the console
      description: Press F12, open Console, and paste anything in red.
      render: text
  - type: dropdown
    id: alone
    attributes:
      label: Does it happen with every other module switched off?
      options: ["I have not tried", "Yes", "No"]
