# Automations for the box `hall`. Its entities are `unavailable` while it is offline or cannot
# see, so neither light rule fires then.
- alias: Hall light on
  triggers:
    - trigger: state
      entity_id: binary_sensor.hall_occupancy
      to: "on"
  actions:
    - action: light.turn_on
      target:
        entity_id: light.hall

- alias: Hall light off once the hall is known to be empty
  triggers:
    - trigger: state
      entity_id: binary_sensor.hall_occupancy
      to: "off"
      for: "00:00:30"
  actions:
    - action: light.turn_off
      target:
        entity_id: light.hall

- alias: Say when the hall is no longer counted
  triggers:
    - trigger: state
      entity_id: binary_sensor.hall_occupancy
      to: unavailable
      for: "00:05:00"
  conditions:
    - not:
        - condition: state
          entity_id: switch.hall_pause
          state: "on"
  actions:
    - action: persistent_notification.create
      data:
        message: The hall's people counter has been blind or offline for five minutes.
