<script setup lang="ts">
import { onMounted, onUnmounted, shallowRef } from 'vue';
import { toStore } from 'enum-fsm/store';
import { realtime } from 'enum-fsm/timing';
import { LABELS, saving } from './saving.js';

defineProps<{ url: string }>();

const machine = saving.spawn();
const store = toStore(machine);
const current = shallowRef(store.get());

onUnmounted(store.subscribe((value) => (current.value = value)));
onMounted(() => realtime(machine));
onUnmounted(() => machine.stop());
</script>

<template>
  <button @click="machine.go('saving', url)">{{ LABELS[current.state] }}</button>
</template>
